// A row for every key of the parameter table, in groups that can be searched.
import { button, byId, change, make } from './dom.js';
import { commitTyping } from './inputs.js';
import { isOfAbsentLamp, lampButtons } from './lamps.js';
import { act } from './messages.js';
import { effectOf, marblesUnder } from './needs.js';
import { rowFor } from './row.js';
import { matcherFor, wordsOf } from './search.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {ReturnType<typeof rowFor> & {match: ReturnType<typeof matcherFor>}} Row */
/** @typedef {{name: string, element: HTMLDetailsElement, body: HTMLElement, mark: HTMLElement, rows: Row[]}} Group */

/** These stand above the groups if they have an effect: the original's sliders, the glass's colour and the seed. */
const FIRST = [
  ...['depth', 'iterations', 'smoothing', 'displacement', 'color_a', 'multiplier_a', 'color_b', 'multiplier_b']
    .map((name) => `volume.${name}`),
  'surface.tint',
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

/** How many of the marbles that a switch reaches have it on, as `aria-pressed` says it. @param {Scene} scene @param {string} key */
function howManyHave(scene, key) {
  const marbles = marblesUnder(scene, key);
  const count = marbles.filter((own) => own[key] === 'true' && (!FILLINGS.includes(key) || own['surface.model'] === 'glass')).length;
  return count === 0 ? 'false' : count === marbles.length ? 'true' : 'mixed';
}

/** A later decal's keys show once it is on, and its switch once the decal before it is. @param {Scene} scene @param {string} key */
function isOfAbsentDecal(scene, key) {
  const [, number, rest] = key.match(/^decal\.(\d)(.*)/) ?? [];
  const isOff = (/** @type {string} */ decal) => howManyHave(scene, decal) === 'false';
  return Boolean(number) && isOff(`decal.${number}`) && (rest !== '' || isOff(number === '1' ? 'decal' : `decal.${Number(number) - 1}`));
}

/** @param {Scene} scene */
function makeGroups(scene) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const [key, param] of scene.params) {
    if (UNSHOWN.includes(key)) continue;
    const name = groupOf(key);
    const [mark, body] = [make('span', { className: 'mark' }), make('div')];
    const title = make('summary', {}, inWords(name.replace(/^maps\.(.*)/, '$1 map')), mark);
    const group = groups.get(name) ?? { name, element: make('details', {}, title, body), body, mark, rows: [] };
    const label = key.slice(name.length + 1).replace(/^\d$/, 'decal $&') || { switch: 'on', image: 'source' }[param.type] || key;
    group.rows.push({ ...rowFor(param, inWords(label), scene), match: matcherFor(param) });
    if (key === 'lights') group.element.append(lampButtons(scene));
    groups.set(name, group);
  }
  return [...groups.values()];
}

/** Moves only what is out of place, since an element that is moved loses the focus.
 * @param {Element} parent @param {Element[]} children */
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
}

/** A filling that is switched on brings the glass that it needs. @param {Scene} scene @param {string} key */
function fillingSwitch(scene, key) {
  const glass = () => (marblesUnder(scene, key).every((own) => own['surface.model'] === 'glass') ? [] : [['surface.model', 'glass']]);
  const settings = () => (howManyHave(scene, key) === 'true' ? [[key, 'false']] : [...glass(), [key, 'true']]);
  const chip = button(inWords(key), () => act(() => scene.setAll(settings)));
  scene.addEventListener('values', () => change(chip, { ariaPressed: howManyHave(scene, key) }));
  return chip;
}

/** @param {Scene} scene */
export function fillPanel(scene) {
  const groups = makeGroups(scene);
  const rows = groups.flatMap((group) => group.rows);
  const top = make('div');
  /** @type {Row[]} */
  let first = [];
  /** The groups of what the marble has. @type {Group[]} */
  let held = [];

  /** The best matches come first or, with no search, what the marble has. @param {string[]} words */
  const sort = (words) => {
    first = words.length > 0 ? rows.filter((row) => row.match(words) === 2)
      : FIRST.flatMap((key) => rows.filter((row) => row.key === key && effectOf(scene, key).state === 'live'));
    const before = held;
    held = groups.filter(({ name }) => [...FILLINGS, 'decal', 'inner_light'].includes(name) && howManyHave(scene, name) !== 'false');
    for (const { element } of held.filter((group) => !before.includes(group))) element.open = true;
    for (const { element } of before.filter((group) => !held.includes(group))) element.open = words.length > 0;
    arrange(top, first.map(({ element }) => element));
    for (const group of groups) arrange(group.body, group.rows.filter((row) => !first.includes(row)).map(({ element }) => element));
    arrange(byId('controls'), [top, ...[...new Set([...held, ...groups])].map(({ element }) => element)]);
  };

  let sortedFor = '';
  const update = () => {
    const words = wordsOf(byId('search').value);
    // Rows stay put while the user is at work in them.
    const subject = JSON.stringify([words, scene.marble, scene.draft.base, scene.draft.yaml]);
    if (subject !== sortedFor || !byId('controls').contains(document.activeElement)) sort(words);
    sortedFor = subject;
    for (const { key, element, match } of rows) change(element, { hidden: isOfAbsentLamp(scene, key) || isOfAbsentDecal(scene, key) || !match(words) });
    const updateAll = (/** @type {Row[]} */ some, /** @type {boolean} */ areFound) => (
      some.filter(({ element }) => !element.hidden).reduce((reason, row) => row.update(reason, areFound), ''));
    updateAll(first, words.length > 0);
    for (const group of groups) {
      const own = group.rows.filter((row) => !first.includes(row));
      updateAll(own, false);
      const changes = own.filter(({ key }) => scene.isChanged(key)).length;
      change(group.mark, { textContent: changes > 0 ? `${changes} changed` : '' });
      change(group.element, { hidden: own.every(({ element }) => element.hidden) && !(group.name === 'lights' && group.rows[0].match(words)) });
    }
    byId('no-match').hidden = rows.some(({ element }) => !element.hidden);
  };
  scene.addEventListener('values', update);
  scene.addEventListener('turn', commitTyping);
  byId('fillings').append(...FILLINGS.map((key) => fillingSwitch(scene, key)));
  byId('search').oninput = () => {
    for (const group of groups) change(group.element, { open: byId('search').value.trim() !== '' || held.includes(group) });
    update();
  };
  byId('skip').onclick = () => byId('controls').querySelector('.row:not([hidden]) input')?.focus();
}
