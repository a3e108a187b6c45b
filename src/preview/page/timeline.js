// A lane for each value that moves, with its keyframes.
import { button, byId, change, make } from './dom.js';
import { EASES, driverOf, keyframeAt, keyframesOf, spell } from './keyframes.js';
import { act } from './messages.js';
import { toggleKeyframe } from './settings.js';
import { Track } from './track.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The keyframe that the value is heading for at the clock's frame, or else the last. The way to it has its ease.
 * @param {import('./keyframes.js').Keyframe[]} keyframes @param {import('./keyframes.js').Clock} clock */
const nextKeyframe = (keyframes, { fps, frame }) => keyframes.slice(1).find(({ seconds }) => Math.round(seconds * fps) >= frame) ?? keyframes.at(-1);

/** @param {Scene} scene @param {string} key */
function easeMenu(scene, key) {
  const menu = make('select', { ariaLabel: `Ease of ${key}`, title: 'The ease of the way to the next keyframe' }, ...EASES.map((ease) => new Option(ease)));
  menu.onchange = () => {
    const [ease, at] = [menu.value, { fps: scene.clock.fps, frame: scene.clock.frame }];
    act(() => scene.set(key, () => {
      const keyframes = keyframesOf(scene.values[key]);
      return spell(keyframes.map((each) => (each === nextKeyframe(keyframes, at) ? { ...each, ease } : each)));
    }));
  };
  menu.onfocus = () => scene.clock.pause();
  return menu;
}

/** @param {Scene} scene @param {string} key */
function laneFor(scene, key) {
  const track = new Track(scene, key);
  const toggle = button('', () => act(() => toggleKeyframe(scene, key)));
  const ease = easeMenu(scene, key);
  const update = () => {
    const keyframes = keyframesOf(scene.values[key]);
    track.update();
    change(ease, { hidden: keyframes.length < 2, value: nextKeyframe(keyframes, scene.clock)?.ease ?? EASES[0] });
    const [textContent, verb] = keyframeAt(keyframes, scene.clock) ? ['−', 'Remove'] : ['+', 'Add'];
    change(toggle, { textContent, disabled: Boolean(driverOf(scene.values[key])), ariaLabel: `${verb} a keyframe of ${key} here` });
  };
  return { element: make('div', { className: 'lane' }, make('span', { title: key }, key), track.element, make('div', {}, ease, toggle)), update };
}

/** @param {Scene} scene */
export function showTimeline(scene) {
  /** @type {Map<string, ReturnType<typeof laneFor>>} */
  let lanes = new Map();
  scene.addEventListener('values', () => {
    const keys = [...scene.params.keys()].filter((key) => scene.moves(key));
    if (String(keys) !== String([...lanes.keys()])) {
      lanes = new Map(keys.map((key) => [key, laneFor(scene, key)]));
      byId('lanes').replaceChildren(...[...lanes.values()].map(({ element }) => element));
    }
    for (const lane of lanes.values()) lane.update();
  });
}
