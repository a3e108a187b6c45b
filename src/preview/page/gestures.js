// The picture under pointers, wheel and keys: they move the camera, or pick a marble and move that.
import { clamp } from './dom.js';
import { marbleAt, moveMarble, pick, spellPoint } from './marbles.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** A pointer that strays less than this, in pixels, has clicked. */
const CLICK_REACH = 5;

/** Angles are in radians, and `zoom` scales the distance to a unit ball at the target.
 * @param {Scene} scene @param {number} right @param {number} up @param {number} zoom */
function moveCamera(scene, right, up, zoom) {
  const target = scene.numbers('camera.target');
  const [x, y, z] = scene.numbers('camera.position').map((part, i) => part - target[i]);
  const distance = zoom === 1 ? Math.hypot(x, y, z) : clamp(1 + (Math.hypot(x, y, z) - 1) * zoom, 1.05, 1000);
  const yaw = Math.atan2(x, z) + right;
  const pitch = clamp(Math.atan2(y, Math.hypot(x, z)) + up, -1.55, 1.55);
  const direction = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  scene.slide('camera.position', spellPoint(direction.map((part, i) => target[i] + part * distance)));
}

/** @type {Record<string, [number, number, number]>} */
const KEYS = {
  ArrowLeft: [0.1, 0, 1], ArrowRight: [-0.1, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1],
  '+': [0, 0, 0.9], '=': [0, 0, 0.9], '-': [0, 0, 1 / 0.9],
};

/** @param {PointerEvent} a @param {PointerEvent} b */
const gapBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
function followPointers(canvas, scene) {
  /** The last event of each that is down. @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let isClick = false;
  let holdsMarble = false;
  const spotOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, height } = canvas.getBoundingClientRect();
    return { x: (clientX - left) / height, y: (clientY - top) / height };
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isClick = pointers.size === 1;
    holdsMarble = isClick && scene.marble >= 0 && marbleAt(scene, spotOf(event)) === scene.marble;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (isClick && gapBetween(last, event) < CLICK_REACH)) return;
    isClick = false;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY].map((way) => way / canvas.clientHeight);
    if (other) moveCamera(scene, 0, 0, (gapBetween(last, other) + 1) / (gapBetween(event, other) + 1));
    else if (holdsMarble) moveMarble(scene, right, down, event.shiftKey);
    else moveCamera(scene, -Math.PI * right, Math.PI * down, 1);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && isClick) pick(scene, spotOf(event));
  };
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
export function steerWith(canvas, scene) {
  followPointers(canvas, scene);
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    moveCamera(scene, 0, 0, Math.exp(clamp(event.deltaY, -200, 200) / 800));
  }, { passive: false });
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') scene.select(-1);
    else if (event.key === ' ') scene.clock.toggle();
    else if (event.key in KEYS) moveCamera(scene, ...KEYS[event.key]);
    else return;
    event.preventDefault();
  };
}
