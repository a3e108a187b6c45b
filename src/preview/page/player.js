// Keeps the canvas up to date. It has one request out at a time, and always asks for the newest state.
import { byId, change, clamp } from './dom.js';
import { attempt, messageOf, report } from './messages.js';
import { Refusal } from './server.js';

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {import('./scene.js').Scene} Scene */

/** Changes this close together are one drag, which is drawn in a hurry until it ends. */
const DRAG_MS = 400;

/** A frame that takes longer than this is worth a new connection to get rid of. */
const SLOW_MS = 40;

const BUSY_MS = 300;

/** A picture that moves has no more than this. One at rest has the screen's own, within the server's limit. */
const MOVING_PIXELS = 4e5;
const MAX_SIDE = 2048;

/** A hurried picture should take the server this long. It shrinks to fit, down to the least height. */
const HURRIED_MS = 45;
const LEAST_HEIGHT = 90;

/** What a hurried picture also goes without if it is too slow, unless that is what the user is changing.
 * @type {[string, string, RegExp][]} */
const SAVINGS = [
  ['film.quality', 'draft', /^film\.quality/], ['film.samples', '1', /^film\.samples/],
  ['camera.aperture', '0', /^camera\.(aperture|focus)/], ['animation.shutter', '0', /^animation\.shutter/],
];

export class Player {
  #scene;
  #changedAt = -Infinity;
  #lastMs = 0;
  /** The most that a hurried picture's height may be, to judge by the last picture. */
  #hurriedHeight = Infinity;
  #drawing = Promise.resolve();
  /** The last request, and the versions of the scene that failed, or were too much work at the screen's size. */
  #asked = '';
  #failedVersion = '';
  #heavyVersion = '';
  /** @type {{controller: AbortController, start: number} | null} */
  #underWay = null;
  /** When each frame of the last second was shown. @type {number[]} */
  #shown = [];
  #height = byId('stage').clientHeight;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    const { clock } = scene;
    scene.draw = (draft) => this.#tryOut(draft);
    scene.addEventListener('restore', () => this.#interrupt());
    new ResizeObserver(() => { this.#height = byId('film').clientHeight; }).observe(byId('film'));
    // A key may step the slider before the next animation frame, and must not start from an old place.
    clock.addEventListener('seek', () => this.#showState(performance.now()));
    byId('play').onclick = () => clock.toggle();
    // A press on the slider's thumb changes no value, and must stop the clock all the same.
    byId('time').onpointerdown = () => clock.pause();
    byId('time').oninput = () => clock.seek(Number(byId('time').value));
  }

  start() {
    let before = performance.now();
    // A hidden tab gets no animation frames, and so asks for nothing.
    const tick = (/** @type {number} */ now) => {
      this.#scene.clock.advance(clamp(now - before, 0, 250) / 1000);
      before = now;
      this.#showState(now);
      this.#update();
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  /** A quick picture is left to arrive, and is then not shown. */
  #interrupt() {
    this.#changedAt = performance.now();
    const underWay = this.#underWay;
    if (!underWay) return;
    if (Math.max(this.#lastMs, this.#changedAt - underWay.start) > SLOW_MS) underWay.controller.abort();
    this.#underWay = null;
    this.#asked = '';
  }

  /** Shows a draft that the scene has yet to accept. @param {Draft} draft */
  async #tryOut(draft) {
    this.#interrupt();
    try {
      await this.#fetch(draft, this.#settings(draft, true));
    } finally {
      this.#changedAt = performance.now();
    }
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

  /** @param {Draft} draft */
  #versionOf(draft) {
    return `${this.#scene.revision} ${draft}`;
  }

  /** @param {Draft} draft @param {boolean} isHurried @returns {Record<string, string>} */
  #settings(draft, isHurried) {
    const { frame, isPlaying } = this.#scene.clock;
    const shape = this.#shape();
    const isMoving = isHurried || isPlaying || this.#heavyVersion === this.#versionOf(draft);
    const usual = Math.floor(Math.min(this.#height * devicePixelRatio, isMoving ? Math.sqrt(MOVING_PIXELS / shape) : Infinity, MAX_SIDE / Math.max(shape, 1)));
    const height = isHurried ? Math.min(usual, this.#hurriedHeight) : usual;
    const newest = [...draft.changes.keys()].at(-1) ?? '';
    const savings = height < usual / 2 ? SAVINGS.filter(([, , needing]) => !needing.test(newest)).map(([key, value]) => [key, value]) : [];
    const size = [height * shape, height].map((side) => clamp(Math.round(side), 1, MAX_SIDE)).join('x');
    return { size, frame: String(frame), ...(isHurried && { hurry: '1' }), ...Object.fromEntries(savings) };
  }

  /** Heights go in steps, and rise only with time to spare, since a new size has the server make its maps again.
   * @param {number} height of the last picture @param {boolean} wasHurried */
  #pace(height, wasHurried) {
    const fitting = height * Math.sqrt(HURRIED_MS / Math.max(this.#lastMs, 1));
    const stepped = Math.round(LEAST_HEIGHT * Math.SQRT2 ** Math.max(Math.floor(2 * Math.log2(fitting / LEAST_HEIGHT)), 0));
    if (!wasHurried || fitting < 0.8 * height || fitting > 2 * height) this.#hurriedHeight = stepped;
  }

  /** @param {Draft} draft @param {Record<string, string>} more */
  async #fetch(draft, more) {
    const own = { controller: new AbortController(), start: performance.now() };
    this.#underWay = own;
    this.#asked = JSON.stringify([this.#versionOf(draft), more]);
    try {
      const response = await this.#scene.ask('render.png', more, { signal: own.controller.signal }, draft);
      const file = await response.blob();
      // The next frame is rendered while this one is decoded, but no sooner than the last is drawn.
      await this.#drawing;
      if (this.#underWay !== own) return;
      this.#lastMs = Number(response.headers.get('Server-Timing')?.split('=')[1]);
      this.#pace(Number(more.size.split('x')[1]), 'hurry' in more);
      this.#drawing = attempt('drawing', () => this.#draw(file));
      this.#failedVersion = '';
      this.#scene.isBroken = false;
      report('picture', '');
    } catch (error) {
      if (this.#underWay === own) throw error;
    } finally {
      if (this.#underWay === own) this.#underWay = null;
    }
  }

  async #update() {
    if (this.#underWay || this.#scene.isTrying) return;
    const { draft, clock } = this.#scene;
    const isHurried = performance.now() - this.#changedAt < DRAG_MS;
    const [version, more] = [this.#versionOf(draft), this.#settings(draft, isHurried)];
    const [lastVersion, last] = JSON.parse(this.#asked || '[]');
    const isShown = version === lastVersion && (isHurried ? last.frame === more.frame : JSON.stringify(last) === JSON.stringify(more));
    if (isShown || (version === this.#failedVersion && clock.isPlaying && !isHurried)) return;
    await this.#fetch(draft, more).catch((error) => {
      const isHeavy = error.message.includes("server's limit") && this.#heavyVersion !== version;
      if (isHeavy) this.#heavyVersion = version;
      this.#failedVersion = version;
      this.#scene.isBroken = !isHeavy && (error instanceof Refusal || error.message.includes('does not have'));
      report('picture', messageOf(error));
    });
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
