// The scene on the page: a draft, and what the server makes of it.
import { Clock } from './clock.js';
import { Draft } from './draft.js';
import { keyframeAt, keyframesOf, spell, withKeyframe } from './keyframes.js';
import { attempt } from './messages.js';
import { ask } from './server.js';

/** @typedef {{key: string, type: string, default: string, meaning: string, min: number, max: number, choices: string[],
 *   needs: string | null, can_change: boolean, of_marble: boolean, suits_image: boolean}} Param */
/** Lengths in the picture are in shares of its height, and `height` is that at the marble's depth.
 * @typedef {{x: number, y: number, radius: number, depth: number, height: number, right: number[], up: number[],
 *   centre: number[], size: number}} Place */
/** @typedef {Record<string, string>} Values */

/** It sends "edit" for the user's changes, "change" whenever the picture is out of date, and "values" once those are known. */
export class Scene extends EventTarget {
  draft = new Draft();
  clock = new Clock();
  /** The item of the list whose keys are on show, or -1 for the scene's own. */
  marble = -1;
  /** With their keyframes. @type {Values} */
  values = {};
  /** At the clock's frame. @type {Values} */
  now = {};
  /** @type {string[]} */
  items = [];
  /** @type {Place[]} */
  places = [];
  hasFiles = false;
  #looking = Promise.resolve();
  #isQueued = false;
  /** @type {Promise<unknown>} */
  #proposals = Promise.resolve();

  /** @param {Param[]} params */
  constructor(params) {
    super();
    this.params = new Map(params.map((param) => [param.key, param]));
    for (const param of params) this.values[param.key] = this.now[param.key] = param.default;
    this.clock.addEventListener('seek', () => this.look());
  }

  /** @param {string} route @param {Values} more @param {RequestInit} options */
  ask(route, more = {}, options = {}, draft = this.draft) {
    return ask(route, [...draft.query(), ...Object.entries(more)], draft.usedFiles(), options);
  }

  /** @param {string} key */
  fullKey(key) {
    return this.marble >= 0 && this.params.get(key)?.of_marble ? `marbles.${this.marble}.${key}` : key;
  }

  /** @param {string} key */
  isChanged(key) {
    return this.draft.changes.has(this.fullKey(key));
  }

  /** @param {string} key */
  moves(key) {
    return Boolean(this.params.get(key)?.can_change) && this.values[key].startsWith('{');
  }

  /** Its value at the clock's frame. @param {string} key */
  get(key) {
    return (this.moves(key) ? this.now : this.values)[key];
  }

  /** @param {string} key */
  numbers(key) {
    return (this.get(key).match(/-?\d*\.?\d+(e[-+]?\d+)?/gi) ?? []).map(Number);
  }

  /** One step to undo. Quick steps of one `kind` join. @param {Draft} draft */
  adopt(draft, kind = '') {
    this.draft = draft;
    this.dispatchEvent(new CustomEvent('edit', { detail: kind }));
    return this.refresh();
  }

  /** @param {(string | null)[][]} settings each a key and its value, where null takes a change back */
  setAll(settings, kind = '') {
    for (const [key, value] of settings) this.draft.set(this.fullKey(String(key)), value);
    return this.adopt(this.draft, kind);
  }

  /** A value with keyframes gets one at the clock's frame. @param {string} key @param {string} value */
  #keyed(key, value) {
    const keyframes = this.moves(key) && !value.startsWith('{') ? keyframesOf(this.values[key]) : [];
    if (keyframes.length === 0) return value;
    this.clock.pause();
    return withKeyframe(keyframes, this.clock, value);
  }

  /** For a control on the move, which the page believes at once. @param {string} key @param {string} value */
  slide(key, value) {
    this.values[key] = this.#keyed(key, value);
    if (!value.startsWith('{')) this.now[key] = value;
    return this.setAll([[key, this.values[key]]], this.fullKey(key));
  }

  /** For what is typed. If the server refuses it, this throws and changes nothing. @param {string} key @param {string} value */
  async propose(key, value) {
    const trial = this.draft.copy();
    const [fullKey, keyed] = [this.fullKey(key), this.#keyed(key, value)];
    trial.set(fullKey, keyed);
    const taken = this.ask('state.json', {}, {}, trial).then(() => this.setAll([[fullKey, keyed]]));
    this.#proposals = Promise.allSettled([this.#proposals, taken]);
    await taken;
  }

  /** What was typed a moment ago may still be with the server. */
  async settle() {
    await this.#proposals;
    await this.look();
  }

  /** Adds a keyframe at the clock's frame, or removes the one that is there. @param {string} key */
  toggleKeyframe(key) {
    this.clock.pause();
    const keyframes = keyframesOf(this.values[key]);
    const old = keyframeAt(keyframes, this.clock);
    const rest = keyframes.filter((other) => other !== old);
    this.setAll([[key, !old ? withKeyframe(keyframes, this.clock, this.get(key)) : rest.length ? spell(rest) : old.value]]);
  }

  /** @param {number} marble */
  select(marble) {
    this.marble = marble;
    if (marble >= 0) this.clock.pause();
    return this.look();
  }

  refresh() {
    this.dispatchEvent(new Event('change'));
    return this.look();
  }

  /** Asks for the values, after any request that is under way. */
  look() {
    if (!this.#isQueued) this.#looking = this.#looking.then(() => attempt('scene', () => this.#read()));
    this.#isQueued = true;
    return this.#looking;
  }

  async #read() {
    this.#isQueued = false;
    const more = { frame: String(this.clock.frame), ...(this.marble >= 0 && { item: String(this.marble) }) };
    const { values, now = this.now, items, places = [], has_files: hasFiles } = await (await this.ask('state.json', more)).json();
    if (this.#isQueued) return;
    Object.assign(this, { values, now, items, places, hasFiles });
    if (this.marble >= items.length) this.marble = -1;
    this.clock.fit(now);
    this.dispatchEvent(new Event('values'));
  }
}
