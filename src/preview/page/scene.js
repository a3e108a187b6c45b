// The scene on the page: a draft, and what the server makes of it.
//
// Whatever changes or reads the draft waits its turn in one queue, so it sees all that the user did
// before it, however slow the server is. An edit is made on a copy of the draft, and the copy is
// accepted only once the server has drawn it.
import { Clock } from './clock.js';
import { Draft } from './draft.js';
import { numbersIn } from './keyframes.js';
import { attempt, messageOf, report } from './messages.js';
import { decidingKeys } from './needs.js';
import { Queue } from './queue.js';
import { ask } from './server.js';
import { foldItems, write } from './settings.js';

/** @typedef {{key: string, type: string, default: string, meaning: string, min: number, max: number, choices: string[],
 *   needs: string | null, can_change: boolean, of_marble: boolean, suits_image: boolean}} Param */
/** Lengths in the picture are in shares of its height, and `height` is that at the marble's depth.
 * @typedef {{x: number, y: number, radius: number, depth: number, height: number, right: number[], up: number[],
 *   centre: number[], size: number}} Place */
/** @typedef {Record<string, string>} Values */
/** @typedef {{values: Values, now?: Values, items: string[], marbles: Values[], places?: Place[], has_files: boolean}} State */
/** It changes a copy of the draft. `frame` was on show when the user acted.
 * @typedef {(draft: Draft, frame: number) => unknown} Edit */
/** A value, null to take a change back, or a function that gives either when the edit's turn has come.
 * @typedef {string | null | ((old: string) => string | null)} NewValue */

/** Moves of one control are one step to undo if they are of one drag, or this close together. */
const JOIN_MS = 700;

/** The renderer gets a hash of the seed, and a toy in place of the toy box. */
const SHOWN_AS_SET = ['seed', 'toybox'];

/** It sends "turn" before a task joins the queue, "edit" when a draft is accepted, "restore" when one is
 * put back as a whole, and "values" when the keys' values are known. */
export class Scene extends EventTarget {
  draft = new Draft();
  clock = new Clock();
  /** The marble whose keys are on show, or -1 for all. The scattered come after the listed. */
  marble = -1;
  /** As they were set, with their keyframes. @type {Values} */
  values = {};
  /** As the renderer gets them at the clock's frame. @type {Values} */
  now = {};
  /** The text of each listed marble. @type {string[]} */
  items = [];
  /** For each marble, the keys on which the effect of others depends. @type {Values[]} */
  marbles = [];
  /** @type {Place[]} */
  places = [];
  hasFiles = false;
  /** Counts the changes to the server's own files. */
  revision = 0;
  /** Whether the draft cannot be drawn, as a change to a file can bring about. */
  isBroken = false;
  /** Whether the picture is of a draft that may yet be refused. */
  isTrying = false;
  /** When the pointer that is now held went down. The history keeps it up to date. */
  heldSince = Infinity;
  /** Shows a draft, or throws why it cannot. The player supplies it. @type {(draft: Draft) => Promise<void>} */
  draw = async () => {};
  #queue = new Queue();
  #stroke = { number: 0, kind: '', time: 0 };
  #deciding;

  /** @param {Param[]} params */
  constructor(params) {
    super();
    this.params = new Map(params.map((param) => [param.key, param]));
    this.#deciding = decidingKeys(this.params).join();
    for (const param of params) this.values[param.key] = this.now[param.key] = param.default;
    this.clock.addEventListener('seek', () => this.look());
  }

  /** @param {string} route @param {Values} more @param {RequestInit} options */
  ask(route, more = {}, options = {}, draft = this.draft) {
    return ask(route, [...draft.query(), ...Object.entries(more)], draft.usedFiles(), options);
  }

  /** @param {Values} more @returns {Promise<State>} */
  async stateOf(more, draft = this.draft) {
    return (await this.ask('state.json', more, {}, draft)).json();
  }

  get hasMany() {
    return this.items.length > 0 || this.marbles.length > 1 || this.values.scatter === 'true';
  }

  /** @param {string} key */
  isChanged(key) {
    return this.draft.changes.has(this.marble >= 0 && this.params.get(key)?.of_marble ? `marbles.${this.marble}.${key}` : key);
  }

  /** @param {string} key */
  moves(key) {
    return Boolean(this.params.get(key)?.can_change) && this.values[key].startsWith('{');
  }

  /** Its value at the clock's frame. A marble's keys include what its seed has picked. @param {string} key */
  get(key) {
    const isWorkedOut = this.params.get(key)?.of_marble ? !SHOWN_AS_SET.includes(key) : key === 'animation.duration';
    return (isWorkedOut || this.moves(key) ? this.now : this.values)[key];
  }

  /** @param {string} key */
  numbers(key) {
    return numbersIn(this.get(key));
  }

  /** Text that is still being typed joins the queue first. A task must not wait for a later one.
   * @template T @param {() => T | Promise<T>} task */
  inTurn(task, kind = '') {
    this.dispatchEvent(new Event('turn'));
    return this.#queue.add(task, kind);
  }

  /** One step to undo, or part of one if it has a `kind`. If the server refuses the result, this throws and changes nothing.
   * @param {Edit} edit */
  edit(edit, kind = '') {
    this.dispatchEvent(new Event('turn'));
    const last = this.#stroke;
    const time = performance.now();
    const joins = kind && kind === last.kind && (last.time >= this.heldSince || time <= last.time + JOIN_MS);
    const number = last.number + Number(!joins);
    this.#stroke = { number, kind, time };
    const { frame } = this.clock;
    return this.#queue.add(async () => {
      const draft = this.draft.copy();
      foldItems(this, draft);
      await edit(draft, frame);
      await this.accept(draft, this.marble, number);
    }, kind);
  }

  /** @param {string} key @param {NewValue} value */
  set(key, value, kind = '') {
    if (this.moves(key)) this.clock.pause();
    return this.edit((draft, frame) => write(this, draft, key, typeof value === 'function' ? value(this.get(key)) : value, frame), kind);
  }

  /** For a control on the move. @param {string} key @param {NewValue} value */
  slide(key, value) {
    return this.set(key, value, key);
  }

  /** @param {() => string[][]} settings gives keys and their values, when the edit's turn has come */
  setAll(settings) {
    return this.edit(async (draft, frame) => {
      for (const [key, value] of settings()) await write(this, draft, key, value, frame);
    });
  }

  /** For a task whose turn it is. A broken scene takes any draft that can be read, since it may need several mends.
   * @param {Draft} draft */
  async accept(draft, marble = this.marble, stroke = NaN) {
    this.isTrying = true;
    const [state, picture] = await Promise.allSettled([this.#read(draft, marble), this.draw(draft)]);
    this.isTrying = false;
    if (state.status === 'rejected') throw state.reason;
    if (picture.status === 'rejected' && !this.isBroken) throw picture.reason;
    if (picture.status === 'rejected') report('picture', messageOf(picture.reason));
    this.#take(draft, marble, stroke);
    this.#show(state.value);
  }

  /** For a task whose turn it is. It puts back a draft that was accepted before, even if the server is away.
   * @param {Draft} draft */
  restore(draft, marble = this.marble) {
    this.#take(draft, marble, NaN);
    this.dispatchEvent(new Event('restore'));
    return this.update();
  }

  /** @param {number | (() => number)} marble */
  select(marble) {
    return this.inTurn(() => {
      this.marble = typeof marble === 'function' ? marble() : marble;
      if (this.marble >= 0) this.clock.pause();
      this.dispatchEvent(new Event('restore'));
      return this.update();
    });
  }

  /** For a task that the user did not ask for, which leaves alone what is being typed. @param {() => unknown} task */
  whenFree(task, kind = '') {
    return this.#queue.add(task, kind);
  }

  /** Reads the values again. */
  look() {
    return this.whenFree(() => this.update(), 'look');
  }

  /** The same, for a task whose turn it is. */
  update() {
    return attempt('scene', async () => this.#show(await this.#read(this.draft, this.marble)));
  }

  /** @param {Draft} draft @param {number} marble @param {number} stroke */
  #take(draft, marble, stroke) {
    Object.assign(this, { draft, marble });
    this.dispatchEvent(new CustomEvent('edit', { detail: stroke }));
  }

  /** A marble that has gone, as after an undo, is no longer picked.
   * @param {Draft} draft @param {number} marble @returns {Promise<State>} */
  async #read(draft, marble) {
    const state = await this.stateOf({ frame: String(this.clock.frame), each: this.#deciding, ...(marble >= 0 && { item: String(marble) }) }, draft);
    return marble >= Math.max(state.items.length, state.marbles.length) ? this.#read(draft, -1) : state;
  }

  /** @param {State} state */
  #show({ values, now, items, marbles, places = [], has_files: hasFiles }) {
    const plain = Object.entries(values).filter(([, value]) => !value.startsWith('{'));
    Object.assign(this, { values, now: now ?? { ...this.now, ...Object.fromEntries(plain) }, items, marbles, places, hasFiles });
    if (!this.hasMany || this.marble >= Math.max(items.length, marbles.length)) this.marble = -1;
    this.clock.fit(this.now);
    report('scene', '');
    this.dispatchEvent(new Event('values'));
  }
}
