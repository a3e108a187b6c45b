// Keeps the canvas up to date. It has one request out at a time, and always asks for the newest state.
import { byId, change, clamp } from './dom.js';
import { attempt } from './messages.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Changes this close together are one drag, which is drawn in a hurry until it ends. */
const DRAG_MS = 400;

/** A frame that takes longer than this is worth a new connection to get rid of. */
const SLOW_MS = 40;

const BUSY_MS = 300;

/** A picture that moves has no more than this. One at rest has the screen's own, within the server's limit. */
const MOVING_PIXELS = 4e5;
const MAX_SIDE = 2048;

export class Player {
  #scene;
  #changedAt = -Infinity;
  #version = 0;
  #lastMs = 0;
  #drawing = Promise.resolve();
  #asked = '';
  #failedVersion = -1;
  /** The version that was too much work at the screen's size. */
  #heavyVersion = -1;
  /** @type {{controller: AbortController, isHurried: boolean, start: number} | null} */
  #underWay = null;
  /** When each frame of the last second was shown. @type {number[]} */
  #shown = [];
  #height = 1;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    const { clock } = scene;
    scene.addEventListener('change', () => this.#onChange());
    new ResizeObserver(() => { this.#height = byId('film').clientHeight; }).observe(byId('film'));
    byId('play').onclick = () => clock.toggle();
    byId('time').oninput = () => clock.seek(Number(byId('time').value));
    let before = performance.now();
    // A hidden tab gets no animation frames, and so asks for nothing.
    const tick = (/** @type {number} */ now) => {
      clock.advance(clamp(now - before, 0, 250) / 1000);
      before = now;
      this.#showState(now);
      this.#update();
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  // A hurried frame is left to finish, or a steady drag would never show anything.
  #onChange() {
    this.#version++;
    this.#changedAt = performance.now();
    const underWay = this.#underWay;
    if (underWay?.isHurried === false && Math.max(this.#lastMs, this.#changedAt - underWay.start) > SLOW_MS) underWay.controller.abort();
    this.#update();
  }

  /** @param {number} now */
  #showState(now) {
    const { frame, count, isPlaying } = this.#scene.clock;
    change(byId('time'), { max: String(Math.max(count - 1, frame)), value: String(frame) });
    change(byId('frame'), { value: `${frame} / ${count}` });
    change(byId('play'), { textContent: isPlaying ? 'Pause' : 'Play' });
    change(byId('busy'), { hidden: !this.#underWay || now < this.#underWay.start + BUSY_MS });
    const { style } = byId('film');
    if (style.getPropertyValue('--shape') !== String(this.#shape())) style.setProperty('--shape', this.#shape());
  }

  #shape() {
    const [width, height] = this.#scene.numbers('film.size');
    return width / height;
  }

  /** @param {boolean} isMoving */
  #size(isMoving) {
    const shape = this.#shape();
    const most = isMoving || this.#heavyVersion === this.#version ? Math.sqrt(MOVING_PIXELS / shape) : Infinity;
    const height = Math.floor(Math.min(this.#height * devicePixelRatio, most, MAX_SIDE / Math.max(shape, 1)));
    return [height * shape, height].map((side) => clamp(Math.round(side), 1, MAX_SIDE)).join('x');
  }

  async #update() {
    if (this.#underWay) return;
    const { frame, isPlaying } = this.#scene.clock;
    const isHurried = performance.now() - this.#changedAt < DRAG_MS;
    const more = { size: this.#size(isHurried || isPlaying), frame: String(frame), ...(isHurried && { hurry: '1' }) };
    const version = this.#version;
    const asked = JSON.stringify([version, more]);
    if (asked === this.#asked || (version === this.#failedVersion && isPlaying && !isHurried)) return;
    this.#asked = asked;
    const controller = new AbortController();
    this.#underWay = { controller, isHurried, start: performance.now() };
    this.#failedVersion = version;
    await attempt('picture', async () => {
      const response = await this.#scene.ask('render.png', more, { signal: controller.signal }).catch((error) => {
        if (error.message.includes("server's limit")) this.#heavyVersion = version;
        throw error;
      });
      const file = await response.blob();
      this.#lastMs = Number(response.headers.get('Server-Timing')?.split('=')[1]);
      this.#failedVersion = -1;
      // The next frame is rendered while this one is decoded, but no sooner than the last is drawn.
      await this.#drawing;
      this.#drawing = attempt('drawing', () => this.#draw(file));
    });
    this.#underWay = null;
    this.#update();
  }

  /** @param {Blob} file */
  async #draw(file) {
    const picture = await createImageBitmap(file);
    const { width, height } = picture;
    change(byId('picture'), { width, height });
    byId('picture').getContext('bitmaprenderer').transferFromImageBitmap(picture);
    const now = performance.now();
    this.#shown = [...this.#shown.filter((time) => time > now - 1000), now];
    byId('readout').value = `${this.#lastMs.toFixed(1)} ms${this.#scene.clock.isPlaying ? ` · ${this.#shown.length} fps` : ''}`;
  }
}
