// Keyframes, as the server spells them.

/** @typedef {{seconds: number, value: string, ease: string}} Keyframe */
/** @typedef {{fps: number, frame: number}} Clock */

const VALUE = String.raw`\[[^\]]*\]|"[^"]*"|[^,}]+`;
const KEYFRAME = new RegExp(String.raw`([\d.e+-]+): (?:\{value: (${VALUE}), ease: (\w+)\}|(${VALUE}))`, 'g');

export const EASES = ['linear', 'smooth', 'in', 'out', 'spring', 'step'];

/** @param {string} value */
export const numbersIn = (value) => (value.match(/-?\d*\.?\d+(e[-+]?\d+)?/gi) ?? []).map(Number);

/** The table or sound that drives a value, if one does, and all that the value says of how. @param {string} value */
export function driverOf(value) {
  const path = value.match(/^\{(?:csv|audio): "([^"]*)"/)?.[1];
  if (path === undefined) return undefined;
  const pairs = [...value.matchAll(new RegExp(String.raw`(\w+): (${VALUE})`, 'g'))].map(([, name, own]) => [name, own]);
  return { name: path.split('/').pop(), fields: /** @type {Record<string, string>} */ (Object.fromEntries(pairs)) };
}

/** @param {Record<string, string>} fields */
export const spellDriver = (fields) => `{${Object.entries(fields).map(([name, value]) => `${name}: ${value}`).join(', ')}}`;

/** None, for a value that has none. @param {string} value @returns {Keyframe[]} */
export function keyframesOf(value) {
  if (!/^\{\d/.test(value)) return [];
  return [...value.matchAll(KEYFRAME)].map(([, seconds, eased, ease = 'linear', plain]) => (
    { seconds: Number(seconds), value: (eased ?? plain).replaceAll('"', ''), ease }));
}

/** @param {Keyframe[]} keyframes */
export function spell(keyframes) {
  const pairs = [...keyframes].sort((a, b) => a.seconds - b.seconds).map(({ seconds, value, ease }) => (
    `${Number(seconds.toFixed(6))}: {value: ${JSON.stringify(value)}, ease: ${ease}}`));
  return `{${pairs.join(', ')}}`;
}

/** @param {Keyframe[]} keyframes @param {Clock} clock */
export const keyframeAt = (keyframes, { fps, frame }) => keyframes.find(({ seconds }) => Math.round(seconds * fps) === frame);

/** With that value at the clock's frame. @param {Keyframe[]} keyframes @param {Clock} clock @param {string} value */
export function withKeyframe(keyframes, clock, value) {
  const old = keyframeAt(keyframes, clock);
  const own = { seconds: clock.frame / clock.fps, ease: keyframes.at(-1)?.ease ?? 'linear', ...old, value };
  return spell([...keyframes.filter((other) => other !== old), own]);
}
