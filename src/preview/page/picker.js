// A colour's swatch, which opens the browser's picker.
import { picked, swatchOf } from './colors.js';
import { make } from './dom.js';

/** A picked colour gets the gain of the colour that the picking started from, and picking that one's swatch gives it back.
 * @param {object} properties @param {(color: string) => void} onpick */
export function makePicker(properties, onpick) {
  const element = make('input', { type: 'color', ...properties });
  let [start, sent] = ['', ''];
  // Some pickers tell of Escape only by "change".
  element.oninput = element.onchange = () => {
    const color = element.value === swatchOf(start) ? start : picked(element.value, start);
    if (color !== sent) onpick(sent = color);
  };
  const show = (/** @type {string} */ color) => {
    if (color === sent) return;
    start = sent = color;
    element.value = swatchOf(color);
  };
  return { element, show };
}
