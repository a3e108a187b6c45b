// A lane for each value that moves, with its keyframes.
import { button, byId, change, clamp, make } from './dom.js';
import { EASES, driverOf, keyframeAt, keyframesOf, spell } from './keyframes.js';
import { act } from './messages.js';
import { toggleKeyframe } from './settings.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** It stops short of its neighbours, so the keyframes keep their order.
 * @param {Scene} scene @param {string} key @param {number} index @param {(own: number) => number} wanted gives its new frame */
function withKeyframeMoved(scene, key, index, wanted) {
  const { fps, count } = scene.clock;
  const keyframes = keyframesOf(scene.values[key]);
  const [before = -1, own, after = Infinity] = [-1, 0, 1].map((step) => keyframes[index + step] && Math.round(keyframes[index + step].seconds * fps));
  const allowed = clamp(wanted(own), before + 1, Math.min(after - 1, Math.max(count, own)));
  if (own === undefined || allowed === own || allowed <= before) return scene.values[key];
  keyframes[index].seconds = allowed / fps;
  scene.clock.seek(allowed);
  return spell(keyframes);
}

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

/** @param {Scene} scene @param {string} key @param {number} index @param {HTMLElement} track */
function handleFor(scene, key, index, track) {
  const frameOf = () => Math.round(keyframesOf(scene.values[key])[index].seconds * scene.clock.fps);
  const handle = button('◆', () => scene.clock.seek(frameOf()));
  let grip = { x: 0, frame: 0 };
  handle.onpointerdown = (event) => {
    handle.setPointerCapture(event.pointerId);
    grip = { x: event.clientX, frame: frameOf() };
  };
  handle.onpointermove = (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const frame = grip.frame + Math.round((event.clientX - grip.x) / track.clientWidth * (scene.clock.count - 1));
    act(() => scene.slide(key, () => withKeyframeMoved(scene, key, index, () => frame)));
  };
  handle.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) act(() => scene.set(key, () => withKeyframeMoved(scene, key, index, (own) => own + step)));
    if (event.key !== 'Delete' && event.key !== 'Backspace') return;
    scene.clock.seek(frameOf());
    act(() => toggleKeyframe(scene, key));
    byId('time').focus();
  };
  return handle;
}

/** @param {Scene} scene @param {string} key */
function laneFor(scene, key) {
  const track = make('div', { className: 'track' });
  const toggle = button('', () => act(() => toggleKeyframe(scene, key)));
  const ease = easeMenu(scene, key);
  const update = () => {
    const { fps, count } = scene.clock;
    const keyframes = keyframesOf(scene.values[key]);
    const driver = driverOf(scene.values[key]);
    if (driver) track.textContent = `Follows ${driver.name}`;
    else if (track.children.length !== keyframes.length) track.replaceChildren(...keyframes.map((_, i) => handleFor(scene, key, i, track)));
    keyframes.forEach(({ seconds, value }, i) => {
      const handle = /** @type {HTMLElement} */ (track.children[i]);
      handle.style.left = `${100 * Math.min(seconds * fps / Math.max(count - 1, 1), 1)}%`;
      handle.title = handle.ariaLabel = `${key} is ${value} at ${Number(seconds.toFixed(2))} s`;
    });
    change(ease, { hidden: keyframes.length < 2, value: nextKeyframe(keyframes, scene.clock)?.ease ?? EASES[0] });
    const [textContent, verb] = keyframeAt(keyframes, scene.clock) ? ['−', 'Remove'] : ['+', 'Add'];
    change(toggle, { textContent, disabled: Boolean(driver), ariaLabel: `${verb} a keyframe of ${key} here` });
  };
  return { element: make('div', { className: 'lane' }, make('span', { title: key }, key), track, make('div', {}, ease, toggle)), update };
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
