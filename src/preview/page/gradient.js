// An editor for a list of colours, or for a gradient's stops.
import { spellStops, stopsOf, swatchOf } from './colors.js';
import { button, change, clamp, make } from './dom.js';
import { makePicker } from './picker.js';
import { makeSlider } from './slider.js';

/** @typedef {import('./colors.js').Stop} Stop */

/** In the middle of the widest gap. @param {Stop[]} stops */
function freePlace(stops) {
  const places = [0, ...stops.map(({ place }) => place), 1];
  const gaps = places.slice(1).map((place, i) => place - places[i]);
  const widest = gaps.indexOf(Math.max(...gaps));
  return Number((places[widest] + gaps[widest] / 2).toFixed(3));
}

/** @param {import('./scene.js').Param} param @param {import('./inputs.js').Actions} actions */
export function gradientEditor({ key, type }, { slide, propose }) {
  const hasPlaces = type === 'stops';
  /** @type {Stop[]} */
  let stops = [];
  const bar = make('div', { className: 'bar' });
  const list = make('div', { className: hasPlaces ? 'stops' : 'stops colors' });
  /** @type {ReturnType<typeof chip>[]} */
  let chips = [];
  /** What has been moved since the list was shown, by the stop's index. @type {Map<number, Partial<Stop>>} */
  let moves = new Map();
  const edited = (/** @type {(old: Stop[]) => Stop[]} */ edit) => (/** @type {string} */ old) => spellStops(edit(stopsOf(old)));
  /** The chips change at once, so that the next move names the right stop. @param {(old: Stop[]) => Stop[]} edit */
  const recount = (edit) => {
    show(spellStops(edit(stops)));
    propose(edited(edit));
  };
  const add = button('+', () => recount((old) => {
    const more = [...old, { color: '#ffffff', place: hasPlaces ? freePlace(old) : NaN }];
    return hasPlaces ? more.sort((a, b) => a.place - b.place) : more;
  }), `Add a colour to ${key}`);

  const chip = (/** @type {number} */ i) => {
    // Moves of the whole list replace one another while they wait, so each carries those before it.
    const alter = (/** @type {Partial<Stop>} */ part) => {
      const soFar = moves.set(i, { ...moves.get(i), ...part });
      Object.assign(stops[i], part);
      slide(edited((old) => old.map((stop, k) => ({ ...stop, ...soFar.get(k) }))));
    };
    const picker = makePicker({ ariaLabel: `Colour ${i + 1} of ${key}` }, (color) => alter({ color }));
    const slider = makeSlider({ min: 0, max: 1, step: 0.001, hidden: !hasPlaces, ariaLabel: `Place ${i + 1} of ${key}` }, (value) => {
      const place = clamp(Number(value), stops[i - 1]?.place ?? 0, stops[i + 1]?.place ?? 1);
      change(slider, { valueAsNumber: place });
      alter({ place });
    });
    const remove = button('✕', () => {
      add.focus();
      recount((old) => old.filter((_, k) => k !== i));
    }, `Remove colour ${i + 1} of ${key}`);
    return { element: make('span', {}, picker.element, slider, remove), picker, slider };
  };

  const show = (/** @type {string} */ value) => {
    stops = stopsOf(value);
    moves = new Map();
    if (chips.length !== stops.length) {
      chips = stops.map((_, i) => chip(i));
      list.replaceChildren(...chips.map(({ element }) => element));
    }
    stops.forEach(({ color, place }, i) => {
      chips[i].picker.show(color);
      change(chips[i].slider, { value: String(place) });
    });
    bar.hidden = !hasPlaces || stops.length === 0;
    bar.style.background = `linear-gradient(90deg, #0000, ${stops.map(({ color, place }) => `${swatchOf(color)} ${100 * place}%, `).join('')}#0000)`;
  };
  return { elements: [add, make('div', { className: 'editor' }, bar, list)], show };
}
