// Renders scenes, as a wrapper of marbler_renderer.
import { Core } from './core.js';
import { MarblerError } from './errors.js';
import { Picture } from './picture.js';
import { applyScene, checkKeys, keyFor, setKeys, typeOf } from './scene.js';

/** @import { Pointer } from './core.js' */
/** @import { Keys, Scene } from './scene.js' */

const FORMAT_WORDS = 4; // of a marbler_format

/**
 * Renders a scene's frames, and keeps the maps and light that they share. It needs no closing: its memory goes when the
 * garbage collector takes it.
 */
export class Renderer {
  #core = new Core();
  /** @type {Pointer} */
  #scene = 0;
  /** @type {Pointer} */
  #renderer = 0;

  /**
   * @param {Scene} [scene]
   * @param {Keys} [keys] Changes to that scene.
   */
  constructor(scene, keys) {
    this.load(scene, keys);
  }

  /**
   * Starts again from another scene, and keeps what the two share. After a mistake the scene is as it was.
   * @param {Scene} [scene]
   * @param {Keys} [keys]
   */
  load(scene = {}, keys = {}) {
    this.#adopt(this.#core.make('scene_create'), scene, keys);
  }

  /**
   * Changes some keys, and redoes only the work that they touch. After a mistake the scene is as it was.
   * @param {Keys} keys
   */
  update(keys) {
    this.#adopt(this.#core.make('scene_copy', this.#scene), {}, keys);
  }

  /**
   * Changes a new marbler_scene and renders that from now on, or else destroys it.
   * @param {Pointer} scene
   * @param {Scene} source
   * @param {Keys} keys
   */
  #adopt(scene, source, keys) {
    const core = this.#core;
    let unwanted = scene;
    try {
      applyScene(core, scene, source);
      setKeys(core, scene, keys);
      if (this.#renderer) core.call('renderer_update', this.#renderer, scene);
      else this.#renderer = core.make('renderer_create', scene, 0);
      [unwanted, this.#scene] = [this.#scene, scene];
    } finally {
      core.get('scene_destroy', unwanted);
    }
  }

  /**
   * Renders a frame, counted from 0, or else the one that `animation.still` names.
   * @param {number} [frame]
   */
  render(frame = Number(this.get('animation.still'))) {
    if (typeof frame !== 'number') throw new MarblerError(`frame: expected a number, got a value of type ${typeOf(frame)}`);
    if (frame !== (frame | 0)) throw new MarblerError(`frame: expected a whole number under 2147483648, got ${frame}`);
    const core = this.#core;
    // C returns a struct through a pointer, which comes first.
    const format = core.borrow(4 * FORMAT_WORDS, (result) => {
      core.get('renderer_format', result, this.#renderer);
      return core.wordsAt(result, FORMAT_WORDS);
    });
    const [width, height, channels, bits] = format;
    const stride = width * channels * (bits / 8);
    return core.borrow(stride * height, (pixels) => {
      core.call('render', this.#renderer, frame, pixels, stride);
      return new Picture(core.bytesAt(pixels, stride * height), format);
    });
  }

  /** How many frames the animation has. Later ones can be rendered too. */
  get frameCount() {
    return this.#core.get('renderer_frame_count', this.#renderer);
  }

  /** What in the scene is probably not what was meant, and what would mend it. */
  get warnings() {
    return this.#core.list('renderer_warning', this.#renderer).map((text) => this.#core.textAt(text));
  }

  /**
   * A key's value or keyframes, as text.
   * @param {string} key
   */
  get(key) {
    return this.#core.makeText('scene_get', this.#scene, keyFor(key));
  }

  /** The text of a scene file, with the keys that are not the default. */
  toString() {
    return this.#core.makeText('scene_text', this.#scene, 1);
  }
}

/** @type {Renderer | undefined} */
let last;

/**
 * Renders one picture. It keeps the maps and light of its last scene, for the next call.
 * @param {Scene} [scene]
 * @param {Keys & { frame?: number }} [options] Changes to the scene, and the frame to render.
 */
export async function render(scene, options = {}) {
  const { frame, ...keys } = checkKeys(options);
  if (last) last.load(scene, keys);
  else last = new Renderer(scene, keys);
  return last.render(frame);
}
