// Small helpers. Text only ever goes into the page as text.

/** @param {string} id @returns {any} */
export const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  // A browser would put old values back after Back or a reload, perhaps in other controls.
  if (['input', 'select', 'textarea'].includes(tag)) element.setAttribute('autocomplete', 'off');
  element.append(...children);
  return element;
}

/** Sets only what differs, since any write makes the browser lay the page out again.
 * @param {any} element @param {object} properties */
export function change(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (element[name] !== value) element[name] = value;
  }
}

/** A button whose face may be only a sign, and which then needs a `name`.
 * @param {string} face @param {() => unknown} onclick @param {string} [name] */
export const button = (face, onclick, name) => make('button', { type: 'button', onclick, ...(name && { ariaLabel: name, title: name }) }, face);

/** @param {number} x @param {number} low @param {number} high */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });
