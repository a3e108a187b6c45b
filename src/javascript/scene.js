// Turns scenes and keys, as JavaScript values, into a marbler_scene.
import { holdsSamples, layOut } from './arrays.js';
import { params } from './catalogue.js';
import { MarblerError } from './errors.js';

/** @import { GridArray, ImageArray } from './arrays.js' */
/** @import { Core, Pointer } from './core.js' */
/** @typedef {string | number | bigint | boolean | ImageArray | GridArray | Values | Keys} Value */
/** @typedef {{ readonly [index: number]: Value, readonly length: number }} Values An array, plain or of floats. */
/** @typedef {{ readonly [key: string]: Value | undefined }} Keys Nested, or with dotted names. */
/** @typedef {string | Keys} Scene A built-in scene's name, the text of a scene file, or keys. */

/** @type {Map<string, string> | undefined} */
let filmKeys;

/**
 * Expands a short name such as `size` to `film.size`.
 * @param {string} name
 */
export function keyFor(name) {
  if (!filmKeys) {
    const keys = Object.keys(params());
    const groups = new Set(keys.map((key) => key.split('.')[0]));
    const names = keys.filter((key) => key.startsWith('film.')).map((key) => key.slice('film.'.length));
    filmKeys = new Map(names.filter((each) => !groups.has(each)).map((each) => [each, `film.${each}`]));
  }
  return filmKeys.get(name) ?? name;
}

/** @param {unknown} value */
export const typeOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/**
 * Refuses what is not an object, such as a seed that was passed by itself.
 * @template {Keys} T
 * @param {T} keys
 */
export function checkKeys(keys) {
  if (typeOf(keys) !== 'Object') throw new MarblerError(`expected an object of keys, got a value of type ${typeOf(keys)}`);
  return keys;
}

/** @param {Keys} keys */
const entriesOf = (keys) => /** @type {[string, Value][]} */ (Object.entries(keys).filter(([, value]) => value !== undefined));

/**
 * Quotes text for YAML, which takes JSON's escapes but forbids a few more characters than JSON does.
 * @param {string} text
 */
const quote = (text) => JSON.stringify(text)
  .replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * Spells a value as YAML. An array of samples is handed to the scene, and only its name is spelt.
 * @param {Core} core
 * @param {Pointer} scene
 * @param {string} key
 * @param {Value} value
 * @returns {string}
 */
function spell(core, scene, key, value) {
  if (typeof value === 'string') return quote(value);
  if (['number', 'bigint', 'boolean'].includes(typeof value)) return String(value);
  if (holdsSamples(value)) return quote(offer(core, scene, key, value));
  const inner = (/** @type {string | number} */ name, /** @type {Value} */ item) => spell(core, scene, `${key}.${name}`, item);
  if (/^(Float\d+)?Array$/.test(typeOf(value))) {
    return `[${Array.from(/** @type {Values} */ (value), (item, i) => inner(i, item)).join(', ')}]`;
  }
  if (typeOf(value) !== 'Object') throw new MarblerError(`${key}: a scene cannot hold a value of type ${typeOf(value)}`);
  return `{${entriesOf(/** @type {Keys} */ (value)).map(([name, item]) => `${quote(name)}: ${inner(name, item)}`).join(', ')}}`;
}

/**
 * Copies an array into the scene, and returns the name by which the key is to call it.
 * @param {Core} core
 * @param {Pointer} scene
 * @param {string} key
 * @param {ImageArray | GridArray} array
 */
function offer(core, scene, key, array) {
  const { samples, format } = layOut(array, key);
  core.call('scene_offer_array', scene, `array:${key}`, samples, format);
  return `array:${key}`;
}

/**
 * Sets keys. A string is read as it would be after `--set KEY=` on the command line.
 * @param {Core} core
 * @param {Pointer} scene
 * @param {Keys} keys
 */
export function setKeys(core, scene, keys) {
  const settings = entriesOf(checkKeys(keys)).map(([name, value]) => {
    const key = keyFor(name);
    if (holdsSamples(value)) return [key, offer(core, scene, key, value)];
    return [key, typeof value === 'string' ? value : spell(core, scene, key, value)];
  });
  core.pass(settings.flat(), (texts) => {
    const column = (/** @type {number} */ index) => Int32Array.from(settings, (_, row) => texts[2 * row + index]);
    core.call('scene_set_all', scene, column(0), column(1), settings.length);
  });
}

/**
 * Applies a whole scene. No name has a colon, and every scene file that says anything has one.
 * @param {Core} core
 * @param {Pointer} scene
 * @param {Scene} source
 */
export function applyScene(core, scene, source) {
  if (typeof source === 'string') core.call(source.includes(':') ? 'scene_parse' : 'scene_load', scene, source);
  else setKeys(core, scene, source);
}
