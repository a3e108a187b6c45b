// A row for every key of the parameter table, in groups.
import { make } from './dom.js';
import { upload } from './files.js';
import { inputFor } from './inputs.js';

/** @typedef {import('./scene.js').Param} Param */
/** @typedef {import('./scene.js').Scene} Scene */

/** The original's sliders, and the seed. */
const FIRST = [
  ...['iterations', 'depth', 'smoothing', 'displacement', 'color_a', 'multiplier_a', 'color_b', 'multiplier_b']
    .map((name) => `volume.${name}`),
  'seed',
];

const UNSHOWN = ['version', 'marbles', 'film.layers', 'animation.audio'];

/** @param {string} name */
function inWords(name) {
  const words = name.replace(/[._]/g, ' ').replace(/ [ab]$/, (letter) => letter.toUpperCase());
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {string} key */
const groupOf = (key) => key.split('.').slice(0, key.startsWith('maps.') ? 2 : 1).join('.');

/** @param {Param} param @param {Scene} scene */
function rowFor(param, scene) {
  const { key } = param;
  const { elements, show } = inputFor(param, {
    set: (value) => scene.set(key, value),
    upload: (file) => upload(scene, key, file),
  });
  Object.assign(elements[0], { id: key, ariaLabel: null });
  const name = key.slice(groupOf(key).length + 1) || { switch: 'on', image: 'source' }[param.type] || key;
  const undo = make('button', { type: 'button', className: 'undo', ariaLabel: `Reset ${key}` }, '↺');
  undo.onclick = () => {
    scene.set(key, null);
    elements[0].focus();
  };
  const row = make('div', { className: 'row', title: `${key}: ${param.meaning}` },
    make('label', { htmlFor: key }, inWords(name)), make('div', { className: 'inputs' }, ...elements), undo);
  let shown = '';
  scene.addEventListener('values', () => {
    // A switch or a source may have been changed by a key under it, so the server knows best.
    const value = param.choices.length ? scene.values[key] : scene.get(key);
    if (value !== shown || row.contains(document.activeElement)) show(value);
    shown = value;
    row.classList.toggle('changed', scene.changes.has(key));
  });
  return row;
}

/** @param {HTMLElement} panel @param {Param[]} params @param {Scene} scene */
export function fillPanel(panel, params, scene) {
  const rows = new Map(params.filter(({ key }) => !UNSHOWN.includes(key)).map((param) => [param.key, rowFor(param, scene)]));
  panel.append(make('section', {}, ...FIRST.flatMap((key) => rows.get(key) ?? [])));
  /** @type {Record<string, HTMLElement>} */
  const groups = {};
  for (const [key, row] of rows) {
    if (FIRST.includes(key)) continue;
    const group = groupOf(key);
    const title = inWords(group.replace(/^maps\.(.*)/, '$1 map'));
    groups[group] ??= panel.appendChild(make('details', {}, make('summary', {}, title)));
    groups[group].append(row);
  }
}
