// Holds the page's word on which keys have an effect to the pixels. It needs no browser.
//
// In every built-in scene, all dimmed keys are changed, and the picture must stay the same. A key that looks live must
// change the picture, or be refused with a reason.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const source = readFileSync(new URL('../../src/preview/page/needs.js', import.meta.url));
const { decidingKeys, effectOf } = await import(`data:text/javascript;base64,${source.toString('base64')}`);

const QUICK = { size: '48x36', quality: 'draft', frame: '40', 'film.bit_depth': '16' };

/** Keys that say what is rendered or for how long, and lists, which have buttons and no value to vary. */
const NOT_OF_A_PICTURE = /^(version|marbles|lights|marble\.name|film\.(size|quality|bit_depth|dither|layers)|animation\.(duration|still|audio)|tracks\.csv)$/;

/** Keys that do their work, and the scenes that give it nothing to show on. */
const WITH_NOTHING_TO_SHOW = [
  [/^(decal(\.\d)?|physics)$/, /./], // a decal starts empty, and a marble at rest stays so
  [/^camera\.follow$/, /^(?!roll|drop|heap|break|handful|pool|hundred)/], // a lone marble is at the camera's target
  [/^core\.mottle$/, /^(roll|latticino|handful)$/], // the core has one colour
  [/^volume\.(iterations|blend_slices)$/, /^(steel|pool|break|hundred)$/], // so has the cloud
  [/^seed$/, /^(caustic|prism|pool|break)$/], // nothing is generated
  [/^(marble\.mirror|decal\.fit)$/, /^pool$/], // an 8 is symmetric, and taller than it is wide
  [/^marble\.(mirror|rotation|tilt|turn)$/, /^break$/], // the cue ball is plain
  [/^physics\.(settle|rim_height|drag|friction)$/, /^(break|drop)$/], // at that frame, nothing has met the rim or landed
  [/^decal\.back$/, /^monogram$/], // the back is out of sight
  [/^floor\.wall_height$/, /^lantern$/], // walls fade out of so small a picture
  [/^maps\.height\.normalize$/, /^earth$/], // its map already spans 0 to 1
  [/^handmade\.(depth|streaks)$/, /^toybox$/], // its seed picks a solid, plain core
  [/^toybox$/, /^cats-eye$/], // the scene sets every key that the seed would pick
];

/** Values that differ from a key's own, the boldest first. */
function otherValues({ type, key, min, max, choices }, own, files) {
  const numbers = (own.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  const within = (number) => Math.min(Math.max(number, min), max);
  const scalars = [numbers[0] * 0.55, numbers[0] * 1.7 + 0.37, numbers[0] + 17, numbers[0] * 0.05, numbers[0] - 0.05];
  const values = {
    whole: () => [...scalars, numbers[0] + 1].map((number) => String(Math.round(within(number)))),
    real: () => scalars.map((number) => String(within(number))),
    switch: () => ['true', 'false'],
    choice: () => choices,
    image: () => [...choices, ...files.filter(([keys]) => keys.test(key)).slice(0, 1).map(([, name]) => name)],
    color: () => ['#12e0a7', '#801050'],
    colors: () => ['[#12e0a7, #801050]'],
    stops: () => ['[#12e0a7 0.3]'],
    text: () => ['0', '71'],
    vector: () => [0.21, -0.07].map((step) => `[${numbers.map((number, i) => within(number + step * (i + 1))).join(', ')}]`),
    list: () => (key === 'bubbles.at' ? ['[[0, 0, 0.6, 0.3]]'] : ['[[0, 0.3, 0.6]]']),
  }[type]();
  return [...new Set(values)].filter((value) => value !== own);
}

/** A PNG's pixels, without the scene that comes before them. */
const pixelsOf = (png) => png.subarray(png.indexOf('IDAT')).toString('base64');

export async function dimmingAgreesWithThePixels(address) {
  const get = (route, query = {}) => fetch(`${address}${route}?${new URLSearchParams(query)}`);
  const catalogue = await (await get('catalogue.json')).json();
  const params = new Map(catalogue.params.map((param) => [param.key, param]));
  const body = readFileSync(new URL('../../scenes/samples/logo.png', import.meta.url));
  const { id } = await (await fetch(`${address}upload.json`, { method: 'POST', body })).json();
  const files = [[/^(?!smoke\.grid|.*font)/, `upload:${id}:logo.png`]];
  const faults = [];

  for (const name of catalogue.scenes) {
    const state = await (await get('state.json', { scene: name, frame: QUICK.frame, item: '0', each: decidingKeys(params).join() })).json();
    const moves = (key) => params.get(key).can_change && state.values[key].startsWith('{');
    const scene = { ...state, params, moves, marble: state.items.length > 0 ? 0 : -1, hasMany: state.marbles.length > 1 };
    const fullKey = (key) => (scene.marble === 0 && params.get(key).of_marble ? `marbles.0.${key}` : key);
    const pictureWith = async (settings) => {
      const response = await get('render.png', { scene: name, ...QUICK, ...Object.fromEntries(settings.map(([key, value]) => [fullKey(key), value])) });
      const bytes = Buffer.from(await response.arrayBuffer());
      return response.ok ? pixelsOf(bytes) : undefined;
    };
    const othersOf = (key) => otherValues(params.get(key), (key === 'toybox' ? state.values : state.now)[key], files);
    const lamps = state.values.lights.split('{from').length - 1;
    const keys = [...params.keys()].filter((key) => !NOT_OF_A_PICTURE.test(key) && !(Number(key.match(/^lights\.(\d)/)?.[1]) >= lamps) && othersOf(key).length > 0);
    const usual = await pictureWith([]);
    assert.ok(usual, `${name} does not render`);

    const idle = keys.filter((key) => effectOf(scene, key).state === 'idle').map((key) => [key, othersOf(key)[0]]);
    if (await pictureWith(idle) !== usual) {
      const before = faults.length;
      for (const setting of idle) if (await pictureWith([setting]) !== usual) faults.push(`${name}: ${setting[0]} is dimmed, but has an effect`);
      if (faults.length === before) faults.push(`${name}: its dimmed keys have an effect together`);
    }

    for (const key of keys.filter((each) => effectOf(scene, each).state === 'live')) {
      if (WITH_NOTHING_TO_SHOW.some(([some, scenes]) => some.test(key) && scenes.test(name))) continue;
      let [changes, isAccepted] = [false, false];
      for (const value of othersOf(key)) {
        if (changes) break;
        const picture = await pictureWith([[key, value]]);
        isAccepted ||= picture !== undefined;
        changes = ![usual, undefined].includes(picture);
      }
      if (isAccepted && !changes) faults.push(`${name}: ${key} looks live, but has no effect`);
    }
  }
  assert.deepEqual(faults, []);
}
