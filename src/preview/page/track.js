// The handles of one key's keyframes, which are dragged along the time.
import { button, byId, change, clamp, make } from './dom.js';
import { driverOf, keyframesOf, spell } from './keyframes.js';
import { act } from './messages.js';
import { toggleKeyframe } from './settings.js';

/** @typedef {import('./scene.js').Scene} Scene */

export class Track {
  element = make('div', { className: 'track' });
  /** Where the user has left each keyframe. This runs ahead of the scene while moves are on their way, so that the clock
   * follows a keyframe at once, and no late answer takes it from where the user has put it since. @type {number[]} */
  #frames = [];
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
    this.#frames = keyframes.map(({ seconds }) => Math.round(seconds * this.#scene.clock.fps));
    if (driver) this.element.textContent = `Follows ${driver.name}`;
    else if (this.element.children.length !== keyframes.length) this.element.replaceChildren(...keyframes.map((_, i) => this.#handleFor(i)));
    keyframes.forEach(({ seconds, value }, i) => {
      const title = `${this.#key} is ${value} at ${Number(seconds.toFixed(2))} s`;
      change(this.#place(i), { title, ariaLabel: title });
    });
  }

  /** @param {number} index */
  #place(index) {
    const handle = /** @type {HTMLElement} */ (this.element.children[index]);
    handle.style.left = `${100 * Math.min(this.#frames[index] / Math.max(this.#scene.clock.count - 1, 1), 1)}%`;
    return handle;
  }

  /** A keyframe stops short of its neighbours, so they keep their order. Moves of one `kind` are one step to undo.
   * @param {number} index @param {number} wanted */
  async #move(index, wanted, kind = '') {
    const [scene, key] = [this.#scene, this.#key];
    const [before = -1, own, after = Infinity] = [-1, 0, 1].map((step) => this.#frames[index + step]);
    const frame = clamp(wanted, before + 1, Math.min(after - 1, Math.max(scene.clock.count, own)));
    if (frame === own || frame <= before) return;
    this.#frames[index] = frame;
    this.#place(index);
    scene.clock.seek(frame);
    const moved = () => spell(keyframesOf(scene.values[key]).map((each, i) => (i === index ? { ...each, seconds: frame / scene.clock.fps } : each)));
    this.#waiting++;
    await act(() => scene.set(key, moved, kind));
    this.#waiting--;
    this.update();
  }

  /** @param {number} index */
  #handleFor(index) {
    const { clock } = this.#scene;
    const handle = button('◆', () => clock.seek(this.#frames[index]));
    let grip = { x: 0, frame: 0 };
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = { x: event.clientX, frame: this.#frames[index] };
    };
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const steps = Math.round((event.clientX - grip.x) / this.element.clientWidth * (clock.count - 1));
      this.#move(index, grip.frame + steps, `${this.#key} keyframe ${index}`);
    };
    handle.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) this.#move(index, this.#frames[index] + step);
      if (event.key !== 'Delete' && event.key !== 'Backspace') return;
      clock.seek(this.#frames[index]);
      act(() => toggleKeyframe(this.#scene, this.#key));
      byId('time').focus();
    };
    return handle;
  }
}
