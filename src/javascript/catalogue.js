// What the library says of itself: its built-in scenes, its keys and its version.
import { sharedCore } from './core.js';

/**
 * @typedef {object} Param What a scene key means, and what it takes.
 * @property {string} default
 * @property {string} accepts
 * @property {string} meaning
 * @property {number} min Of each number in a value.
 * @property {number} max
 * @property {string[]} choices
 */

/** Names the built-in scenes. */
export function scenes() {
  const core = sharedCore();
  return core.list('built_in_name').map((name) => core.textAt(name));
}

/**
 * Describes every scene key, by its dotted name.
 * @returns {Record<string, Param>}
 */
export function params() {
  const core = sharedCore();
  return Object.fromEntries(core.list('param_at').map((address) => {
    // A marbler_param starts with four texts and a type. Two doubles and the choices follow, at 24 and 40.
    const [key, initial, accepts, meaning] = Array.from(core.wordsAt(address, 4), (text) => core.textAt(text));
    const [min, max] = new Float64Array(core.bytesAt(address + 24, 16).buffer);
    const choices = [];
    for (let [at] = core.wordsAt(address + 40, 1), choice; at && ([choice] = core.wordsAt(at, 1))[0]; at += 4) {
      choices.push(core.textAt(choice));
    }
    return [key, { default: initial, accepts, meaning, min, max, choices }];
  }));
}

/** Marbler's version, such as "1.2.0". */
export const version = () => sharedCore().textAt(sharedCore().get('version'));

/** Names the way that this build draws. It suits the key of a cache of pictures. */
export const revision = () => sharedCore().textAt(sharedCore().get('revision'));
