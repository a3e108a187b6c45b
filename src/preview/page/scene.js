// The scene on the page: one that the server has, and the keys that were changed here.
import { attempt, report, request } from './dom.js';

/** @typedef {{key: string, type: string, default: string, meaning: string, min: number, max: number, choices: string[]}} Param */

const POLL_MS = 400;

/** It sends "change" as soon as the picture is out of date, and "values" once those are known. */
export class Scene extends EventTarget {
  /** A built-in scene's name, or empty for the served one. */
  base = '';
  /** In the order of their making, since a later key may switch an earlier one off. @type {Map<string, string>} */
  changes = new Map();
  /** @type {Record<string, string>} */
  values = {};
  /** The changes to each scene, which outlast a visit to another. @type {Map<string, Map<string, string>>} */
  #kept = new Map();
  #isAsking = false;
  #isStale = false;

  /** @param {Record<string, string>} more */
  query(more = {}) {
    const base = this.base ? [['scene', this.base]] : [];
    return new URLSearchParams([...base, ...this.changes, ...Object.entries(more)]);
  }

  /** @param {string} key */
  get(key) {
    return this.changes.get(key) ?? this.values[key];
  }

  /** A value's numbers. For keyframes, they are the first key's. @param {string} key */
  numbers(key) {
    const value = this.get(key).replace(/^\{[^:]*:/, '');
    return (value.match(/-?\d*\.?\d+(e[-+]?\d+)?/gi) ?? []).map(Number);
  }

  /** @param {string} key @param {string | null} value null takes the change back */
  set(key, value) {
    this.changes.delete(key);
    if (value !== null) this.changes.set(key, value);
    this.refresh();
  }

  /** @param {string} base */
  open(base) {
    this.#kept.set(this.base, this.changes);
    this.base = base;
    this.changes = this.#kept.get(base) ?? new Map();
    this.refresh();
  }

  reset() {
    this.changes.clear();
    this.refresh();
  }

  /** @returns {Promise<{values: Record<string, string>, command: string}>} */
  async state() {
    return (await request(`state.json?${this.query()}`)).json();
  }

  async refresh() {
    this.dispatchEvent(new Event('change'));
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isStale) {
      this.#isStale = false;
      await attempt('scene', async () => {
        this.values = (await this.state()).values;
      });
    }
    this.#isAsking = false;
    this.dispatchEvent(new Event('values'));
  }

  /** Follows the served file. A key that a save changes takes over from its control. */
  async watch() {
    let revision = 0;
    let saved = this.values;
    for (;;) {
      if (!document.hidden) {
        await attempt('server', async () => {
          const status = await (await request('revision.json')).json();
          report('file', status.mistake);
          if (status.revision === revision) return;
          revision = status.revision;
          const { values } = await (await request('state.json')).json();
          for (const key of this.base ? [] : Object.keys(values)) {
            if (values[key] !== saved[key]) this.changes.delete(key);
          }
          saved = values;
          this.refresh();
        });
      }
      await new Promise((resolve) => { setTimeout(resolve, POLL_MS); });
    }
  }
}
