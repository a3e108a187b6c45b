// Keeps the canvas up to date. It has one request out at a time, and always asks for the newest state.
import { attempt, byId, change, request } from './dom.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Changes this close together are one drag, which is drawn in a hurry until it ends. */
const DRAG_MS = 400;

/** A frame that takes longer than this is worth a new connection to get rid of. */
const SLOW_MS = 40;

export class Player {
  frame = 0;
  #scene;
  #isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  #seconds = 0;
  #changedAt = -Infinity;
  #version = 0;
  #lastMs = 0;
  #drawing = Promise.resolve();
  #asked = '';
  #failedVersion = -1;
  /** @type {{controller: AbortController, isHurried: boolean} | null} */
  #underWay = null;
  /** When each frame of the last second was shown. @type {number[]} */
  #shown = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    scene.addEventListener('change', () => this.#onChange());
    byId('play').onclick = () => this.toggle();
    byId('time').oninput = () => {
      this.#isPlaying = false;
      this.#seconds = (Number(byId('time').value) + 0.5) / scene.numbers('animation.fps')[0];
    };
    let before = performance.now();
    // A hidden tab gets no animation frames, and so asks for nothing.
    const tick = (/** @type {number} */ now) => {
      if (this.#isPlaying) this.#seconds += Math.min(Math.max(now - before, 0), 250) / 1000;
      before = now;
      this.#showTime();
      this.#update();
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  toggle() {
    this.#isPlaying = !this.#isPlaying;
  }

  // A hurried frame is left to finish, or a steady drag would never show anything.
  #onChange() {
    this.#version++;
    this.#changedAt = performance.now();
    if (this.#underWay?.isHurried === false && this.#lastMs > SLOW_MS) this.#underWay.controller.abort();
    this.#update();
  }

  #showTime() {
    const fps = Number(this.#scene.values['animation.fps']);
    const count = Math.max(1, Math.ceil(Number(this.#scene.values['animation.duration']) * fps - 1e-6));
    this.#seconds %= count / fps;
    this.frame = Math.min(Math.floor(this.#seconds * fps), count - 1);
    change(byId('time'), { max: String(count - 1), value: String(this.frame) });
    change(byId('frame'), { value: `${this.frame} / ${count}` });
    change(byId('play'), { textContent: this.#isPlaying ? 'Pause' : 'Play' });
  }

  #size() {
    if (byId('view').value !== 'scene') return byId('view').value;
    const [width, height = width] = this.#scene.numbers('film.size');
    const scale = Math.min(1, 960 / Math.max(width, height));
    return [width, height].map((side) => Math.max(1, Math.round(side * scale))).join('x');
  }

  async #update() {
    if (this.#underWay) return;
    const isHurried = performance.now() - this.#changedAt < DRAG_MS;
    const more = { size: this.#size(), frame: String(this.frame), ...(isHurried && { hurry: '1' }) };
    const url = `render.png?${this.#scene.query(more)}`;
    const version = this.#version;
    if (`${version} ${url}` === this.#asked || (version === this.#failedVersion && this.#isPlaying)) return;
    this.#asked = `${version} ${url}`;
    const controller = new AbortController();
    this.#underWay = { controller, isHurried };
    this.#failedVersion = version;
    await attempt('picture', async () => {
      const response = await request(url, { signal: controller.signal });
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
    byId('readout').value = `${this.#lastMs.toFixed(1)} ms${this.#isPlaying ? ` · ${this.#shown.length} fps` : ''}`;
  }
}
