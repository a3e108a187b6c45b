// Keyframes, as the server spells them.

/** @typedef {{seconds: number, value: string, ease: string}} Keyframe */
/** @typedef {import('./clock.js').Clock} Clock */

const VALUE = String.raw`\[[^\]]*\]|"[^"]*"|[^,}]+`;
const KEYFRAME = new RegExp(String.raw`([\d.e+-]+): (?:\{value: (${VALUE}), ease: (\w+)\}|(${VALUE}))`, 'g');

/** The table or sound that drives a value, if one does. @param {string} value */
export const driverOf = (value) => value.match(/^\{(?:csv|audio): "([^"]*)"/)?.[1].split('/').pop();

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
