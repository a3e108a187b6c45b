// The `lights` list: which lamps' rows to show, and the buttons that add and remove a lamp.
import { button, change, make } from './dom.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The text of each lamp. The server starts every one with its `from`. @param {Scene} scene */
const lampsOf = (scene) => scene.values.lights.slice(1, -1).split(/, (?=\{from: )/).filter(Boolean);

/** Whether a key belongs to a lamp that the scene does not have. @param {Scene} scene @param {string} key */
export const isOfAbsentLamp = (scene, key) => key.startsWith('lights.') && Number(key.split('.')[1]) >= lampsOf(scene).length;

/** @param {Scene} scene */
export function lampButtons(scene) {
  const edit = async (/** @type {(lamps: string[]) => string[]} */ changed) => {
    await scene.settle();
    await scene.setAll([['lights', `[${changed(lampsOf(scene)).join(', ')}]`]]);
  };
  const add = button('Add a lamp', () => edit((lamps) => [...lamps, '{}']));
  const remove = button('Remove the last lamp', () => edit((lamps) => lamps.slice(0, -1)));
  scene.addEventListener('values', () => {
    change(add, { disabled: lampsOf(scene).length === scene.params.get('lights')?.max });
    change(remove, { disabled: lampsOf(scene).length === 0 });
  });
  return make('div', {}, add, remove);
}
