// Why a key has no effect in the scene, and what would give it one.

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{key: string, sign: string, wanted: string[]}} Term */

/** @param {string} text @returns {Term} */
function termOf(text) {
  const [key, sign, wanted] = text.split(/(!=|=|>)/);
  return { key, sign, wanted: wanted.split('|') };
}

/** A value that moves may hold at some time. @param {Scene} scene @param {Term} term */
function holds(scene, { key, sign, wanted }) {
  if (scene.moves(key)) return true;
  const value = scene.values[key];
  return sign === '>' ? Number(value) > Number(wanted[0]) : wanted.includes(value || '""') === (sign === '=');
}

/** Of each clause, one term must hold. A key needs its parents on, and all that they need.
 * @param {Scene} scene @param {string} key @returns {Term[][]} */
function clausesOf(scene, key) {
  const param = scene.params.get(key);
  const own = param?.needs?.split(/(?<! or) (?!or )/).map((clause) => clause.split(' or ').map(termOf)) ?? [];
  const parent = scene.params.get(key.replace(/\.?[^.]*$/, ''));
  if (!parent) return own;
  const isOn = param?.suits_image ? [] : [[termOf(`${parent.key}=${parent.choices[0]}`)]];
  return [...clausesOf(scene, parent.key), ...isOn, ...own];
}

/** @param {Scene} scene @param {string} key */
const unmet = (scene, key) => clausesOf(scene, key).filter((clause) => !clause.some((term) => holds(scene, term)));

/** Empty if the key has an effect. @param {Scene} scene @param {string} key */
export function whyIdle(scene, key) {
  const inWords = (/** @type {Term} */ { key: name, sign, wanted }) => (
    `${name} is ${{ '!=': 'not ', '>': 'above ' }[sign] ?? ''}${wanted.join(' or ').replace('true', 'on').replace('false', 'off')}`);
  const clauses = new Set(unmet(scene, key).map((clause) => clause.map(inWords).join(' or ')));
  return clauses.size > 0 ? `No effect unless ${[...clauses].join(', and ')}.` : '';
}

/** Nothing, where only a file would do. @param {Scene} scene @param {Term} term */
function valueFor(scene, { key, sign, wanted }) {
  const param = scene.params.get(key);
  if (sign === '=' || !param) return wanted[0].replace('""', '');
  if (sign === '>') return Number(param.default) > Number(wanted[0]) ? param.default : String(Number(wanted[0]) + Math.min(param.max / 8, 1));
  return param.choices.slice(0, param.type === 'image' ? 1 : Infinity).find((choice) => !wanted.includes(choice));
}

/** The settings that give the key an effect. @param {Scene} scene @param {string} key @returns {string[][]} */
export function cureFor(scene, key) {
  return unmet(scene, key).flatMap(([term]) => {
    const value = valueFor(scene, term);
    return value === undefined ? [] : [...cureFor(scene, term.key), [term.key, value]];
  });
}
