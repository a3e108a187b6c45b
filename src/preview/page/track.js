// The handles of one key's keyframes, which are dragged along the time.
import { button, byId, change, clamp, make } from './dom.js';
import { driverOf, keyframesOf, spell } from './keyframes.js';
import { act } from './messages.js';
import { toggleKeyframe } from './settings.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** `frame` is where the user has left a keyframe, and `seconds` where the scene has it, as of the moves that have had their turn.
 * @typedef {{frame: number, seconds: number}} Place */

/** A key's value with one keyframe moved. Edits before this one may have removed that keyframe, or put another in its way.
 * @param {Scene} scene @param {string} key @param {Place} place @param {number} frame */
function withKeyframeMoved(scene, key, place, frame) {
  const { fps } = scene.clock;
  const keyframes = keyframesOf(scene.values[key]);
  const own = keyframes.find(({ seconds }) => Math.abs(seconds - place.seconds) < 1e-5);
  if (!own || keyframes.some(({ seconds }) => Math.round(seconds * fps) === frame)) return scene.values[key];
  own.seconds = place.seconds = frame / fps;
  return spell(keyframes);
}

export class Track {
  element = make('div', { className: 'track' });
  /** These run ahead of the scene while moves are on their way, so that the clock follows a keyframe at once, and no late answer
   * takes the clock from where the user has put it since. @type {Place[]} */
  #places = [];
  #scene;
  #key;
  #waiting = 0;

  /** @param {Scene} scene @param {string} key */
  constructor(scene, key) {
    this.#scene = scene;
    this.#key = key;
  }

  update() {
    if (this.#waiting > 0) return;
    const own = this.#scene.values[this.#key];
    const [keyframes, driver] = [keyframesOf(own), driverOf(own)];
    this.#places = keyframes.map(({ seconds }) => ({ seconds, frame: Math.round(seconds * this.#scene.clock.fps) }));
    if (driver) this.element.textContent = `Follows ${driver.name}`;
    else if (this.element.children.length !== keyframes.length) this.element.replaceChildren(...keyframes.map((_, i) => this.#handleFor(i)));
    keyframes.forEach(({ seconds, value }, i) => {
      const title = `${this.#key} is ${value} at ${Number(seconds.toFixed(2))} s`;
      change(this.#placeHandle(i), { title, ariaLabel: title });
    });
  }

  /** @param {number} index */
  #placeHandle(index) {
    const handle = /** @type {HTMLElement} */ (this.element.children[index]);
    handle.style.left = `${100 * Math.min(this.#places[index].frame / Math.max(this.#scene.clock.count - 1, 1), 1)}%`;
    return handle;
  }

  /** A keyframe stops short of its neighbours, so they keep their order. Moves of one `kind` are one step to undo.
   * @param {number} index @param {number} wanted */
  async #move(index, wanted, kind = '') {
    const [scene, key, place] = [this.#scene, this.#key, this.#places[index]];
    const [before = -1, after = Infinity] = [-1, 1].map((step) => this.#places[index + step]?.frame);
    const frame = clamp(wanted, before + 1, Math.min(after - 1, Math.max(scene.clock.count, place.frame)));
    if (frame === place.frame || frame <= before) return;
    place.frame = frame;
    this.#placeHandle(index);
    // A seek would queue a look at the values between each two moves, and then no move could replace the one before.
    scene.clock.pause();
    scene.clock.goTo(frame);
    this.#waiting++;
    await act(() => scene.set(key, () => withKeyframeMoved(scene, key, place, frame), kind));
    if (--this.#waiting > 0) return;
    this.update();
    scene.look();
  }

  /** @param {number} index */
  #handleFor(index) {
    const { clock } = this.#scene;
    const frameOf = () => this.#places[index].frame;
    const handle = button('◆', () => clock.seek(frameOf()));
    let grip = { x: 0, frame: 0 };
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = { x: event.clientX, frame: frameOf() };
    };
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const steps = Math.round((event.clientX - grip.x) / this.element.clientWidth * (clock.count - 1));
      this.#move(index, grip.frame + steps, `${this.#key} keyframe ${index}`);
    };
    handle.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) this.#move(index, frameOf() + step);
      if (event.key !== 'Delete' && event.key !== 'Backspace') return;
      clock.seek(frameOf());
      act(() => toggleKeyframe(this.#scene, this.#key, { mayAdd: false }));
      byId('time').focus();
    };
    return handle;
  }
}
