// Keeps the canvas up to date. It has one request out at a time, and always asks for the newest state.
import { attempt, byId, request } from './dom.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Changes this close together are one drag, which is drawn in draft until it ends. */
const DRAG_MS = 250;

export class Player {
  frame = 0;
  #scene;
  #isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  #seconds = 0;
  #changedAt = -Infinity;
  #version = 0;
  #asked = '';
  #failedVersion = -1;
  /** @type {{controller: AbortController, isDraft: boolean} | null} */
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

  // A draft is left to finish, or a steady drag would never show anything.
  #onChange() {
    this.#version++;
    this.#changedAt = performance.now();
    if (this.#underWay && !this.#underWay.isDraft) this.#underWay.controller.abort();
    this.#update();
  }

  #showTime() {
    const fps = Number(this.#scene.values['animation.fps']);
    const count = Math.max(1, Math.ceil(Number(this.#scene.values['animation.duration']) * fps - 1e-6));
    this.#seconds %= count / fps;
    this.frame = Math.min(Math.floor(this.#seconds * fps), count - 1);
    Object.assign(byId('time'), { max: count - 1, value: this.frame });
    byId('frame').value = `${this.frame} / ${count}`;
    byId('play').textContent = this.#isPlaying ? 'Pause' : 'Play';
  }

  #size() {
    if (byId('view').value !== 'scene') return byId('view').value;
    const [width, height = width] = this.#scene.numbers('film.size');
    const scale = Math.min(1, 960 / Math.max(width, height));
    return [width, height].map((side) => Math.max(1, Math.round(side * scale))).join('x');
  }

  async #update() {
    if (this.#underWay) return;
    const isDraft = performance.now() - this.#changedAt < DRAG_MS;
    const more = { size: this.#size(), frame: String(this.frame), ...(isDraft && { quality: 'draft' }) };
    const url = `render.png?${this.#scene.query(more)}`;
    const version = this.#version;
    if (`${version} ${url}` === this.#asked || (version === this.#failedVersion && this.#isPlaying)) return;
    this.#asked = `${version} ${url}`;
    const controller = new AbortController();
    this.#underWay = { controller, isDraft };
    this.#failedVersion = version;
    await attempt('picture', async () => {
      await this.#draw(await request(url, { signal: controller.signal }));
      this.#failedVersion = -1;
    });
    this.#underWay = null;
    if (version !== this.#version) this.#update();
  }

  /** @param {Response} response */
  async #draw(response) {
    const picture = await createImageBitmap(await response.blob());
    const canvas = byId('picture');
    Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext('2d').drawImage(picture, 0, 0);
    picture.close();
    const now = performance.now();
    this.#shown = [...this.#shown.filter((time) => time > now - 1000), now];
    const milliseconds = response.headers.get('Server-Timing')?.split('=')[1];
    byId('readout').value = `${milliseconds} ms${this.#isPlaying ? ` · ${this.#shown.length} fps` : ''}`;
  }
}
