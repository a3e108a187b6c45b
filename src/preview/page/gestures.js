// The picture under pointers, wheel and keys: they move the camera, or pick a marble and move that.
import { cameraOf } from './camera.js';
import { clamp } from './dom.js';
import { marbleAt } from './marbles.js';
import { act } from './messages.js';
import { draggedTo } from './placing.js';
import { spellPoint } from './space.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** A pointer that strays less than this, in pixels, has clicked. */
const CLICK_REACH = 5;

/** @type {Record<string, [number, number, number]>} */
const KEYS = {
  ArrowLeft: [0.1, 0, 1], ArrowRight: [-0.1, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1],
  '+': [0, 0, 0.9], '=': [0, 0, 0.9], '-': [0, 0, 1 / 0.9],
};

/** @param {PointerEvent} a @param {PointerEvent} b */
const gapBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {ReturnType<typeof cameraOf>} moveCamera */
function followPointers(canvas, scene, moveCamera) {
  /** The last event of each that is down. @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let isClick = false;
  /** From the pointer to the centre of the marble that it holds. @type {import('./space.js').Spot | null} */
  let grip = null;
  const spotOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, height } = canvas.getBoundingClientRect();
    return { x: (clientX - left) / height, y: (clientY - top) / height };
  };
  const moveMarble = (/** @type {import('./space.js').Spot} */ spot, /** @type {boolean} */ isLifted) => {
    scene.clock.pause();
    act(() => scene.slide('marble.position', () => spellPoint(draggedTo(scene, spot, isLifted))));
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isClick = pointers.size === 1;
    const [spot, place] = [spotOf(event), scene.places[scene.marble]];
    grip = isClick && place && marbleAt(scene, spot) === scene.marble ? { x: place.x - spot.x, y: place.y - spot.y } : null;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (isClick && gapBetween(last, event) < CLICK_REACH)) return;
    isClick = false;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY].map((way) => way / canvas.clientHeight);
    if (other) moveCamera(0, 0, (gapBetween(last, other) + 1) / (gapBetween(event, other) + 1));
    else if (grip) moveMarble({ x: spotOf(event).x + grip.x, y: spotOf(event).y + grip.y }, event.shiftKey);
    else moveCamera(-Math.PI * right, Math.PI * down, 1);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId) || !isClick) return;
    const spot = spotOf(event);
    scene.look();
    scene.select(() => (scene.hasMany ? marbleAt(scene, spot) : -1));
  };
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
export function steerWith(canvas, scene) {
  const moveCamera = cameraOf(scene);
  followPointers(canvas, scene, moveCamera);
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    moveCamera(0, 0, Math.exp(clamp(event.deltaY, -200, 200) / 800));
  }, { passive: false });
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') scene.select(-1);
    else if (event.key === ' ') scene.clock.toggle();
    else if (event.key in KEYS) moveCamera(...KEYS[event.key]);
    else return;
    event.preventDefault();
  };
}
