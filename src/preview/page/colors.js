// Colours as the server spells them: "#rrggbb", or linear "[r, g, b]", which may pass 1.

/** @typedef {{color: string, place: number}} Stop */

const toCode = (/** @type {number} */ light) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const toLight = (/** @type {number} */ code) => (code <= 0.04045 ? code / 12.92 : ((code + 0.055) / 1.055) ** 2.4);

/** @param {string} color @returns {number[]} */
const lightOf = (color) => (color.startsWith('[') ? JSON.parse(color) : []);

/** How many times as bright it is as a picker can show. @param {string} color */
const gainOf = (color) => Math.max(1, ...lightOf(color));

/** @param {string} color */
export function swatchOf(color) {
  if (!color.startsWith('[')) return color.startsWith('#') ? color : '#808080';
  const codes = lightOf(color).map((light) => Math.round(255 * toCode(light / gainOf(color))));
  return `#${codes.map((code) => code.toString(16).padStart(2, '0')).join('')}`;
}

/** A picked colour, with the gain of the one that it replaces. @param {string} hex @param {string} old */
export function picked(hex, old) {
  if (gainOf(old) === 1) return hex;
  const light = [1, 3, 5].map((at) => toLight(parseInt(hex.slice(at, at + 2), 16) / 255) * gainOf(old));
  return `[${light.map((part) => Number(part.toPrecision(4))).join(', ')}]`;
}

/** Whole numbers as large as these are more likely sRGB codes than light. @param {number[]} parts */
const areCodes = (parts) => parts.length === 3 && parts.every(Number.isInteger) && Math.max(...parts) > 16 && Math.max(...parts) <= 255;

/** What people type, as the server takes it: "255, 128, 0" is sRGB. @param {string} typed */
export function mendColor(typed) {
  const parts = typed.trim().split(/[\s,]+/).map(Number);
  return areCodes(parts) ? `rgb(${parts.join(', ')})` : typed.trim();
}

/** @param {string} color */
export const cautionAbout = (color) => (
  areCodes(lightOf(color)) ? `A list is linear light, in which 1 is white. For sRGB codes, type rgb(${lightOf(color).join(', ')}).` : '');

/** A plain list's places are NaN. @param {string} list @returns {Stop[]} */
export const stopsOf = (list) => [...list.slice(1, -1).matchAll(/(#\w{6}|\[[^\]]*\])(?: ([\d.e-]+))?/g)]
  .map(([, color, place]) => ({ color, place: Number(place) }));

/** @param {Stop[]} stops */
export const spellStops = (stops) => `[${stops.map(({ color, place }) => (Number.isNaN(place) ? color : `${color} ${place}`)).join(', ')}]`;
