// What setting a key does to a draft: which marbles it reaches, and what becomes of its keyframes.
import { driverOf, keyframeAt, keyframesOf, numbersIn, spell, withKeyframe } from './keyframes.js';
import { notify } from './messages.js';
import { isOwnToEach } from './needs.js';
import { FLOOR, hasFloor, spellPoint } from './space.js';

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {import('./scene.js').Scene} Scene */

/** All that the scatter gives a marble. */
const SCATTERED_KEYS = ['seed', 'marble.position', 'marble.radius', 'marble.tilt', 'marble.turn'];

/** A request has at most 256 settings, and an edit of all marbles adds one for each. */
const MOST_CHANGES = 128;

/** @param {Draft} draft @param {string[]} items */
export const setItems = (draft, items) => draft.set('marbles', `[${items.join(', ')}]`);

/** Makes room in a long draft, by putting the changes to marbles into their list. @param {Scene} scene @param {Draft} draft */
export function foldItems(scene, draft) {
  if (draft.changes.size > MOST_CHANGES && scene.items.length > 0) setItems(draft, scene.items);
}

/** Only a listed marble can have keys of its own. So this lists the scattered ones, just as they are, and gives the whole list.
 * @param {Scene} scene @param {Draft} draft */
export async function listScattered(scene, draft) {
  if (scene.values['tracks.csv'] !== 'none') throw new Error('tracks.csv makes this marble, so it can be changed only with all the others.');
  if (scene.values.physics === 'true' && Number(scene.values['scatter.pour']) > 0) {
    throw new Error('A poured marble can be changed only with all the others. Set scatter.pour to 0 to change one.');
  }
  const { marbles, values } = await scene.stateOf({ frame: '0', each: SCATTERED_KEYS.join() });
  const keys = SCATTERED_KEYS.filter((key, i) => i < 3 || !values[key].startsWith('{'));
  const scattered = marbles.slice(scene.items.length).map((own) => (
    `{${keys.map((key) => `${key}: ${key === 'seed' ? JSON.stringify(own[key]) : own[key]}`).join(', ')}}`));
  const items = [...scene.items, ...scattered];
  setItems(draft, items);
  draft.set('scatter', 'false');
  notify('The scattered marbles are now listed, so that each can have keys of its own.');
  return items;
}

/** A value with keyframes gets one at that frame. @param {Scene} scene @param {string} key @param {string} value @param {number} frame */
function keyed(scene, key, value, frame) {
  if (!scene.moves(key) || value.startsWith('{')) return value;
  const driver = driverOf(scene.values[key]);
  if (driver) throw new Error(`${key} follows ${driver.name}. Unlink it first.`);
  return withKeyframe(keyframesOf(scene.values[key]), { fps: scene.clock.fps, frame }, value);
}

/** The position that keeps a resting marble on the floor at a new radius. @param {Scene} scene @param {number} radius */
function restingPosition(scene, radius) {
  const [old] = scene.numbers('marble.radius');
  const rests = (/** @type {string} */ point) => Math.abs(numbersIn(point)[1] - old - FLOOR) < 0.02 * old;
  const moved = (/** @type {string} */ point) => (rests(point) ? spellPoint(numbersIn(point).map((part, i) => (i === 1 ? FLOOR + radius : part))) : point);
  if (!hasFloor(scene) || scene.moves('marble.radius') || !(radius > 0)) return undefined;
  if (!scene.moves('marble.position')) return rests(scene.get('marble.position')) ? moved(scene.get('marble.position')) : undefined;
  const keyframes = keyframesOf(scene.values['marble.position']);
  return keyframes.some(({ value }) => rests(value)) ? spell(keyframes.map((each) => ({ ...each, value: moved(each.value) }))) : undefined;
}

/** Sets a key of the picked marble, or of all. An item that is like another scene, or has the key itself,
 * does not take the scene's value, and so is given the value too.
 * @param {Scene} scene @param {Draft} draft @param {string} key @param {string | null} value null takes the change back */
export async function put(scene, draft, key, value) {
  if (!scene.params.get(key)?.of_marble) return draft.set(key, value);
  if (scene.marble >= 0) {
    if (scene.marble >= scene.items.length && draft.changes.get('scatter') !== 'false') await listScattered(scene, draft);
    return draft.set(`marbles.${scene.marble}.${key}`, value);
  }
  draft.set(key, value);
  return scene.items.forEach((item, i) => {
    const isApart = item.startsWith('{like: ') || item.includes(`{${key}: `) || item.includes(` ${key}: `);
    if (isApart && !isOwnToEach(key)) draft.set(`marbles.${i}.${key}`, key === 'seed' && value !== null ? `${value}/${i}` : value);
  });
}

/** The same, as a control does it.
 * @param {Scene} scene @param {Draft} draft @param {string} key @param {string | null} value @param {number} frame */
export async function write(scene, draft, key, value, frame) {
  await put(scene, draft, key, value === null ? null : keyed(scene, key, value, frame));
  if (key !== 'marble.radius') return;
  const radius = value ?? (await scene.stateOf({ item: String(Math.max(scene.marble, 0)) }, draft)).values[key];
  const position = restingPosition(scene, Number(radius));
  if (position) await put(scene, draft, 'marble.position', position);
}

/** Adds a keyframe at the clock's frame, or removes the one that is there. @param {Scene} scene @param {string} key */
export function toggleKeyframe(scene, key, { mayAdd = true } = {}) {
  scene.clock.pause();
  return scene.edit(async (draft, frame) => {
    const at = { fps: scene.clock.fps, frame };
    const keyframes = keyframesOf(scene.values[key]);
    const old = keyframeAt(keyframes, at);
    const rest = keyframes.filter((other) => other !== old);
    if (old) return put(scene, draft, key, rest.length > 0 ? spell(rest) : old.value);
    if (!mayAdd) return undefined;
    if (!scene.moves(key)) return put(scene, draft, key, withKeyframe([], at, scene.get(key)));
    const { now = scene.now } = await scene.stateOf({ frame: String(frame), item: String(Math.max(scene.marble, 0)) });
    return put(scene, draft, key, keyed(scene, key, now[key], frame));
  });
}
