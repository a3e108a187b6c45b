// The `lights` list: the buttons that add and remove a lamp, and a handle on the picture for each.
//
// A lamp is a direction. Its handle lies on a disc in the middle of the picture, towards the side from which the
// light comes. The disc's centre is behind the camera, and its rim is behind the marbles.
import { button, byId, change, make } from './dom.js';
import { act } from './messages.js';
import { along, dot, spellPoint, viewOf } from './space.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** From the disc's centre, in its radii. @typedef {{right: number, up: number}} OnDisc */

/** The disc's radius, as a share of the picture's shorter side. */
const DISC = 0.45;

/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-0.05, 0], ArrowRight: [0.05, 0], ArrowUp: [0, 0.05], ArrowDown: [0, -0.05] };

/** The text of each lamp. The server starts every one with its `from`. @param {Scene} scene */
const lampsOf = (scene) => scene.values.lights.slice(1, -1).split(/, (?=\{from: )/).filter(Boolean);

/** Whether a key belongs to a lamp that the scene does not have. @param {Scene} scene @param {string} key */
export const isOfAbsentLamp = (scene, key) => key.startsWith('lights.') && Number(key.split('.')[1]) >= lampsOf(scene).length;

/** @param {Scene} scene */
export function lampButtons(scene) {
  const edit = (/** @type {(lamps: string[]) => string[]} */ changed) => {
    scene.clock.pause();
    act(() => scene.set('lights', () => `[${changed(lampsOf(scene)).join(', ')}]`));
  };
  const add = button('Add a lamp', () => edit((lamps) => [...lamps, '{}']));
  const remove = button('Remove the last lamp', () => edit((lamps) => lamps.slice(0, -1)));
  scene.addEventListener('values', () => {
    change(add, { disabled: lampsOf(scene).length === scene.params.get('lights')?.max });
    change(remove, { disabled: lampsOf(scene).length === 0 });
  });
  return make('div', { className: 'tools' }, add, remove);
}

/** @param {Scene} scene @param {string} key @returns {OnDisc} */
function placeOnDisc(scene, key) {
  const view = viewOf(scene);
  const [right, up, back] = view ? [view.right, view.up, view.back].map((axis) => dot(axis, scene.numbers(key))) : [0, 0, 1];
  const [out, side] = [Math.atan2(Math.hypot(right, up), back) / Math.PI, Math.atan2(up, right)];
  return { right: out * Math.cos(side), up: out * Math.sin(side) };
}

/** @param {Scene} scene @param {OnDisc} place @param {string} old */
function directionAt(scene, { right, up }, old) {
  const view = viewOf(scene);
  if (!view) return old;
  const [angle, side] = [Math.PI * Math.min(Math.hypot(right, up), 0.99), Math.atan2(up, right)];
  const across = along(view.right.map((part) => part * Math.cos(side)), view.up, Math.sin(side));
  return spellPoint(along(view.back.map((part) => part * Math.cos(angle)), across, Math.sin(angle)));
}

/** @param {Scene} scene @param {number} lamp */
function handleFor(scene, lamp) {
  const key = `lights.${lamp}.from`;
  const handle = button(String(lamp), () => {}, `Lamp ${lamp}. Drag it, or use the arrows`);
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = byId('picture').getBoundingClientRect();
    const radius = DISC * Math.min(width, height);
    const place = { right: (clientX - left - width / 2) / radius, up: (top + height / 2 - clientY) / radius };
    act(() => scene.slide(key, (old) => directionAt(scene, place, old)));
  };
  handle.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    act(() => scene.set(key, (old) => {
      const { right, up } = placeOnDisc(scene, key);
      return directionAt(scene, { right: right + step[0], up: up + step[1] }, old);
    }));
  };
  return handle;
}

/** @param {Scene} scene */
export function showLamps(scene) {
  scene.addEventListener('values', () => {
    const handles = byId('lamps');
    const count = scene.clock.isPlaying ? 0 : lampsOf(scene).length;
    if (handles.children.length !== count) handles.replaceChildren(...Array.from({ length: count }, (_, i) => handleFor(scene, i)));
    [...handles.children].forEach(({ style }, i) => {
      const { right, up } = placeOnDisc(scene, `lights.${i}.from`);
      style.left = `calc(50% + ${100 * DISC * right}cqmin)`;
      style.top = `calc(50% - ${100 * DISC * up}cqmin)`;
    });
  });
}
