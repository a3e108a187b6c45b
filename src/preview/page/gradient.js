// An editor for a list of colours, or for a gradient's stops.
import { picked, spellStops, stopsOf, swatchOf } from './colors.js';
import { button, change, clamp, make } from './dom.js';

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
  const add = button('+', () => {
    const more = [...stops, { color: '#ffffff', place: hasPlaces ? freePlace(stops) : NaN }];
    propose(spellStops(hasPlaces ? more.sort((a, b) => a.place - b.place) : more));
  }, `Add a colour to ${key}`);

  const chip = (/** @type {number} */ i) => {
    const alter = (/** @type {Partial<Stop>} */ part) => slide(spellStops(stops.map((stop, k) => (k === i ? { ...stop, ...part } : stop))));
    const picker = make('input', { type: 'color', ariaLabel: `Colour ${i + 1} of ${key}` });
    picker.oninput = () => alter({ color: picked(picker.value, stops[i].color) });
    const slider = make('input', { type: 'range', min: 0, max: 1, step: 0.01, hidden: !hasPlaces, ariaLabel: `Place ${i + 1} of ${key}` });
    slider.oninput = () => alter({ place: clamp(slider.valueAsNumber, stops[i - 1]?.place ?? 0, stops[i + 1]?.place ?? 1) });
    return make('span', {}, picker, slider, button('✕', () => {
      add.focus();
      propose(spellStops(stops.filter((_, k) => k !== i)));
    }, `Remove colour ${i + 1} of ${key}`));
  };

  const show = (/** @type {string} */ value) => {
    stops = stopsOf(value);
    if (list.children.length !== stops.length) list.replaceChildren(...stops.map((_, i) => chip(i)));
    stops.forEach(({ color, place }, i) => {
      const [picker, slider] = list.children[i].children;
      change(picker, { value: swatchOf(color) });
      change(slider, { value: String(place) });
    });
    bar.hidden = !hasPlaces || stops.length === 0;
    bar.style.background = `linear-gradient(90deg, #0000, ${stops.map(({ color, place }) => `${swatchOf(color)} ${100 * place}%, `).join('')}#0000)`;
  };
  return { elements: [add, make('div', { className: 'editor' }, bar, list)], show };
}
