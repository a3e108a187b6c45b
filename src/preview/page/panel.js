// A row for every key of the parameter table, in groups that can be searched.
import { button, byId, change, make } from './dom.js';
import { isOfAbsentLamp, lampButtons } from './lamps.js';
import { cureFor } from './needs.js';
import { rowFor } from './row.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{element: HTMLElement, mark: HTMLElement, rows: ReturnType<typeof rowFor>[]}} Group */

/** The original's sliders, and the seed. */
const FIRST = [
  ...['depth', 'iterations', 'smoothing', 'displacement', 'color_a', 'multiplier_a', 'color_b', 'multiplier_b']
    .map((name) => `volume.${name}`),
  'seed',
];

const FILLINGS = ['core', 'bands', 'vanes', 'inlay', 'figure', 'drift', 'bubbles', 'flakes', 'liquid', 'smoke'];

const UNSHOWN = ['version', 'marbles', 'film.layers', 'animation.still'];

/** @param {string} name */
function inWords(name) {
  const words = name.replace(/[._]/g, ' ').replace(/ [ab]$/, (letter) => letter.toUpperCase());
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {string} key */
const groupOf = (key) => key.split('.').slice(0, key.startsWith('maps.') ? 2 : 1).join('.');

/** @param {Scene} scene */
function makeGroups(scene) {
  /** @type {Map<string, Group>} */
  const groups = new Map([['', { element: make('div'), mark: make('span'), rows: [] }]]);
  for (const key of new Set([...FIRST, ...scene.params.keys()])) {
    const param = scene.params.get(key);
    if (!param || UNSHOWN.includes(key)) continue;
    const name = FIRST.includes(key) ? '' : groupOf(key);
    const mark = make('span', { className: 'mark' });
    const title = make('summary', {}, inWords(groupOf(key).replace(/^maps\.(.*)/, '$1 map')), mark);
    const group = groups.get(name) ?? { element: make('details', {}, title), mark, rows: [] };
    const label = key.slice(groupOf(key).length + 1) || { switch: 'on', image: 'source' }[param.type] || key;
    const row = rowFor(param, inWords(label), scene);
    group.rows.push(row);
    group.element.append(row.element);
    if (key === 'lights') group.element.append(lampButtons(scene));
    groups.set(name, group);
  }
  return [...groups.values()];
}

const searchWords = () => byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);

/** Shows the rows that match the search, except those of absent lamps. @param {Group[]} groups @param {Scene} scene */
function filterRows(groups, scene) {
  const words = searchWords();
  for (const { element, rows } of groups) {
    for (const row of rows) {
      change(row.element, { hidden: isOfAbsentLamp(scene, row.key) || !words.every((/** @type {string} */ word) => row.words.includes(word)) });
    }
    change(element, { hidden: rows.every((row) => row.element.hidden) });
  }
  byId('no-match').hidden = groups.some(({ element }) => !element.hidden);
}

/** A filling that is switched on brings the glass that it needs. @param {Scene} scene @param {string} key */
function fillingSwitch(scene, key) {
  const isOn = () => scene.get(key) === 'true' && cureFor(scene, key).length === 0;
  const chip = button(inWords(key), () => scene.setAll(isOn() ? [[key, 'false']] : [...cureFor(scene, key), [key, 'true']]));
  scene.addEventListener('values', () => change(chip, { ariaPressed: String(isOn()) }));
  return chip;
}

/** @param {Scene} scene */
export function fillPanel(scene) {
  const groups = makeGroups(scene);
  const update = () => {
    filterRows(groups, scene);
    for (const { mark, rows } of groups) {
      rows.filter(({ element }) => !element.hidden).reduce((reason, row) => row.update(reason), '');
      const changes = rows.filter(({ key }) => scene.isChanged(key)).length;
      change(mark, { textContent: changes > 0 ? `${changes} changed` : '' });
    }
  };
  scene.addEventListener('values', update);
  byId('controls').append(...groups.map(({ element }) => element));
  byId('fillings').append(...FILLINGS.map((key) => fillingSwitch(scene, key)));
  byId('search').oninput = () => {
    for (const { element } of groups) change(element, { open: searchWords().length > 0 });
    update();
  };
  byId('skip').onclick = () => groups.flatMap(({ rows }) => rows).find(({ element }) => !element.hidden)?.element.querySelector('input')?.focus();
}
