// The controls of a value that follows a sound or a table.
import { button, change, make } from './dom.js';
import { giveToKey } from './files.js';
import { fileButton, inputFor } from './inputs.js';
import { driverOf, numbersIn, spellDriver } from './keyframes.js';
import { put } from './settings.js';
import { spellPoint } from './space.js';

/** @typedef {import('./scene.js').Param} Param */
/** @typedef {import('./scene.js').Scene} Scene */
/** Runs an edit, and shows in the key's row why it is refused. @typedef {(edit: Promise<unknown>) => Promise<boolean>} Run */

/** A value for the sound's full level that plainly differs from the present one. @param {Param} param @param {string} value */
function loudValue({ type, min, max }, value) {
  if (type === 'color') return value === '#ffffff' ? '#ff7a59' : '#ffffff';
  const further = (/** @type {number} */ number) => {
    const step = Math.max(Math.abs(number) / 2, type === 'whole' ? 1 : 0.25);
    const other = number + step <= max ? number + step : Math.max(number - step, min);
    return type === 'whole' ? Math.round(other) : Number(other.toPrecision(3));
  };
  return type === 'vector' ? spellPoint(numbersIn(value).map(further)) : String(further(Number(value)));
}

/** The button that has a key follow the soundtrack. It asks for a sound if the scene has none.
 * @param {Param} param @param {Scene} scene @param {Run} run */
export function soundButton(param, scene, run) {
  const { key } = param;
  const link = (/** @type {File[]} */ [file]) => run(scene.edit(async (draft, frame) => {
    if (file) await giveToKey(scene, draft, 'animation.audio', file, frame);
    const audio = draft.changes.get('animation.audio') ?? scene.get('animation.audio');
    const [from, to] = [scene.get(key), loudValue(param, scene.get(key))];
    await put(scene, draft, key, spellDriver({ audio: JSON.stringify(audio), from: JSON.stringify(from), to: JSON.stringify(to) }));
  }));
  const element = fileButton('♪', `Let a sound drive ${key}`, link, () => scene.get('animation.audio') === 'none');
  element.className = 'sound';
  return element;
}

/** @param {Param} param @param {Scene} scene @param {Run} run @param {() => void} revert */
export function driverEditor(param, scene, run, revert) {
  const { key } = param;
  const fields = () => driverOf(scene.values[key])?.fields ?? {};
  const ends = ['from', 'to'].map((end) => {
    const withEnd = (/** @type {unknown} */ value) => () => spellDriver({ ...fields(), [end]: JSON.stringify(value) });
    const input = inputFor({ ...param, key: `${key} ${end}` }, {
      slide: (value) => run(scene.set(key, withEnd(value), `${key} ${end}`)), propose: (value) => run(scene.set(key, withEnd(value))), upload: () => {}, revert,
    });
    input.elements[0].ariaLabel = `${key} ${end}`;
    return { end, input, line: make('div', { className: 'inputs' }, make('span', {}, end), ...input.elements) };
  });
  const whole = inputFor({ ...param, key: `All that drives ${key}`, type: 'text' }, {
    slide: () => {}, propose: (value) => run(scene.edit((draft) => put(scene, draft, key, String(value)))), upload: () => {}, revert,
  });
  const title = make('span');
  const unlink = button('Unlink', () => run(scene.edit((draft) => put(scene, draft, key, fields().from?.replaceAll('"', '') ?? scene.get(key)))), `Unlink ${key}`);
  const element = make('div', { className: 'driver' }, make('p', { className: 'why' }, title, unlink), ...ends.map(({ line }) => line),
    make('div', { className: 'inputs' }, ...whole.elements));
  const update = () => {
    change(title, { textContent: `Follows ${driverOf(scene.values[key])?.name}` });
    whole.show(scene.values[key]);
    for (const { end, input, line } of ends) {
      change(line, { hidden: !(end in fields()) });
      if (!line.hidden) input.show(fields()[end].replaceAll('"', ''));
    }
  };
  return { element, update };
}
