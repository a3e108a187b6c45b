// Why a key has no effect in the scene, and what would give it one.

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Values} Values */
/** @typedef {Scene['params']} Params */
/** `isImplied` marks a parent, which setting the key switches on.
 * @typedef {{key: string, sign: string, wanted: string[], isImplied?: boolean}} Term */

const CLOUDY = 'volume.density>0 or surface.model=classic';

/** The only step of a classic mist lies above its cloud. */
const MARCHED = 'volume.iterations>1 or volume.mode!=mist or volume.blend_slices=true or surface.model=glass';

/** @param {string} keys */
const anyOn = (keys) => keys.split(' ').map((key) => `${key}=true`).join(' or ');
const FILLED = `${CLOUDY} or ${anyOn('core bands vanes inlay figure drift flakes liquid smoke decal')}`;

/** More conditions, written as the table of keys writes its own. Scenes often set these keys in vain and to no harm,
 * so the table does not warn of them. A control must still tell. @type {[RegExp, string][]} */
const FINER_NEEDS = [
  [/^(maps\.displacement|volume\.(displacement|image)|inner_light)$/, CLOUDY],
  [/^volume\.iterations$/, `${CLOUDY} or smoke=true`],
  [/^volume\.palette$/, `${CLOUDY} or background.color=auto`],
  [/^volume\.(color_[ab]|palette)$/, `${CLOUDY} or background.type!=environment`],
  [/^palette$/, 'volume.palette=seed or toybox=true or background.type!=environment'],
  [/^volume\.(phase|speed)$/, `${CLOUDY} or smoke=true or surface.iridescence=true`],
  [/^paint\./, 'surface.model=glass'],
  [/^volume\.multiplier_a$/, 'volume.color_a!=#000000 or volume.stops!=[] or volume.palette=seed'],
  [/^(maps\.(height|displacement)|volume\.(depth|smoothing|image|stops|multiplier_b))$/, MARCHED],
  [/^volume\.(displacement|phase|speed)$/, `${MARCHED} or surface.iridescence=true`],
  [/^volume\.color_b$/, `${MARCHED} or background.type!=environment ${MARCHED} or background.color=auto`],
  [/^marble\.(tilt|turn|spin|rotation|mirror)$/, `${FILLED} or ${anyOn('bubbles handmade surface.iridescence physics')} or surface.scratches!=none`],
  [/^paint\.stain$/, 'core.opacity!=1 or bands.opacity!=1 or vanes.opacity!=1 or decal=true'],
  [/^paint\.thickness$/, 'core.opacity!=1 or bands.opacity!=1 or vanes=true'],
  [/^flakes\.place$/, anyOn('core bands')],
  [/^floor\.glow$/, FILLED],
  [/^floor\.color$/, 'floor.image!=wood|slate|cloth|paper or floor.catcher=true'],
  [/^floor\.absorption$/, 'floor.glow>0 or floor.catcher=false'],
];

/** Conditions that are not about a key's value. @type {[RegExp, string, (scene: Scene) => boolean][]} */
const OTHER_NEEDS = [
  [/^marble\.roll$/, 'marble.position has keyframes', (scene) => scene.moves('marble.position') || (scene.marble < 0 && scene.items.length > 0)],
  [/^marble\.(velocity|angular_velocity|spin)$/, 'the marble is not poured', (scene) => (
    scene.items.length > Math.max(scene.marble, 0) || scene.values.physics !== 'true' || scene.values.scatter !== 'true'
    || ['scatter.height', 'scatter.pour'].some((key) => Number(scene.values[key]) === 0))],
  [/^camera\.\w+_fit$/, 'the film is taller than it is wide', (scene) => {
    const [width, height] = JSON.parse(scene.values['film.size']);
    return height > width;
  }],
];

/** Whether no two marbles can well share a key's value. @param {string} key */
export const isOwnToEach = (key) => /^marble\.(name|position|radius)$/.test(key);

/** @param {string} text @returns {Term} */
function termOf(text) {
  const [key, sign, wanted] = text.split(/(!=|=|>)/);
  return { key, sign, wanted: wanted.split('|') };
}

/** @type {Map<string, Term[][]>} */
const knownClauses = new Map();

/** Of each clause, one term must hold. A key needs its parents on, and all that they need.
 * @param {Params} params @param {string} key @returns {Term[][]} */
function clausesOf(params, key) {
  const known = knownClauses.get(key);
  if (known) return known;
  const param = params.get(key);
  const texts = [param?.needs ?? [], ...FINER_NEEDS.filter(([keys]) => keys.test(key)).map(([, needs]) => needs)].flat();
  const own = texts.flatMap((text) => text.split(/(?<! or) (?!or )/)).map((clause) => clause.split(' or ').map(termOf));
  const parent = params.get(key.replace(/\.?[^.]*$/, ''));
  const isOn = !parent?.choices.length || param?.suits_image ? [] : [[{ ...termOf(`${parent.key}=${parent.choices[0]}`), isImplied: true }]];
  const clauses = [...parent ? clausesOf(params, parent.key) : [], ...isOn, ...own];
  knownClauses.set(key, clauses);
  return clauses;
}

/** The keys of a marble on which the effect of some key depends. @param {Params} params */
export function decidingKeys(params) {
  const keys = [...params.keys()].flatMap((key) => clausesOf(params, key).flat().map((term) => term.key));
  return [...new Set(keys)].filter((key) => params.get(key)?.of_marble);
}

/** A value that moves may hold at some time. @param {Scene} scene @param {Values} marble @param {Term} term */
function holds(scene, marble, { key, sign, wanted }) {
  if (scene.moves(key)) return true;
  const value = marble[key] ?? scene.values[key];
  return sign === '>' ? Number(value) > Number(wanted[0]) : wanted.includes(value || '""') === (sign === '=');
}

/** The marbles that a key reaches. @param {Scene} scene @param {string} key @returns {Values[]} */
export function marblesUnder(scene, key) {
  const marbles = scene.marble >= 0 && scene.params.get(key)?.of_marble ? scene.marbles.slice(scene.marble, scene.marble + 1) : scene.marbles;
  return marbles.length > 0 ? marbles : [{}];
}

/** For the marble on which the key comes nearest to having an effect. @param {Scene} scene @param {string} key */
function unmet(scene, key) {
  const clauses = clausesOf(scene.params, key);
  return marblesUnder(scene, key).map((marble) => clauses.filter((clause) => !clause.some((term) => holds(scene, marble, term))))
    .reduce((fewest, own) => (own.length < fewest.length ? own : fewest));
}

/** @param {Term} term */
const inWords = ({ key, sign, wanted }) => (
  `${key} is ${{ '!=': 'not ', '>': 'above ' }[sign] ?? ''}${wanted.join(' or ').replace('true', 'on').replace('false', 'off').replace(/""|\[\]/, 'empty')}`);

/** A key is "live" if it has an effect, and "idle" if it has none. It is "off" if setting it switches something on, and
 * "apart" if it can be set only for one marble at a time.
 * @param {Scene} scene @param {string} key @returns {{state: 'live' | 'idle' | 'off' | 'apart', why: string}} */
export function effectOf(scene, key) {
  if (scene.marble < 0 && scene.hasMany && isOwnToEach(key)) return { state: 'apart', why: 'Each marble has its own. Pick one to change it.' };
  const clauses = unmet(scene, key);
  const parents = clauses.map(([term]) => term).filter(({ isImplied }) => isImplied);
  const others = new Set(clauses.filter(([term]) => !term.isImplied).map((clause) => clause.map(inWords).join(' or ')));
  const needs = [...others, ...OTHER_NEEDS.filter(([keys, , isMet]) => keys.test(key) && !isMet(scene)).map(([, words]) => words)].join(', and ');
  if (parents.length === 0) return needs ? { state: 'idle', why: `No effect unless ${needs}.` } : { state: 'live', why: '' };
  const { key: name, wanted } = parents[0];
  const change = wanted[0] === 'true' ? `turns ${name} on` : `sets ${name} to ${wanted[0]}`;
  return { state: 'off', why: `Changing this ${change}.${needs && ` It also needs that ${needs}.`}` };
}

/** Nothing, where only a file would do. @param {Scene} scene @param {Term} term */
function valueFor(scene, { key, sign, wanted }) {
  const param = scene.params.get(key);
  if (sign === '=' || !param) return wanted[0].replace('""', '');
  if (sign === '>') return Number(param.default) > Number(wanted[0]) ? param.default : String(Number(wanted[0]) + Math.min(param.max / 8, 1));
  // Digits are in more fonts than any letters are.
  if (wanted[0] === '""') return '123';
  if (wanted[0] === '[]') return '[white]';
  return param.choices.slice(0, param.type === 'image' ? 1 : Infinity).find((choice) => !wanted.includes(choice));
}

/** The settings that give the key an effect. @param {Scene} scene @param {string} key @returns {string[][]} */
export function cureFor(scene, key) {
  return unmet(scene, key).flatMap(([term]) => {
    const value = valueFor(scene, term);
    return value === undefined ? [] : [...cureFor(scene, term.key), [term.key, value]];
  });
}
