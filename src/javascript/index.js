// Marbler for JavaScript. docs/javascript.md is its manual.
export { params, revision, scenes, version } from './catalogue.js';
export { MarblerError } from './errors.js';
export { Renderer, render } from './renderer.js';

/** @typedef {import('./arrays.js').GridArray} GridArray */
/** @typedef {import('./arrays.js').ImageArray} ImageArray */
/** @typedef {import('./catalogue.js').Param} Param */
/** @typedef {import('./picture.js').Picture} Picture */
/** @typedef {import('./scene.js').Keys} Keys */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Value} Value */
