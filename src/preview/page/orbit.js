// Moves the camera by pointer, wheel and keys.

/** @typedef {import('./scene.js').Scene} Scene */

/** @param {number} x @param {number} low @param {number} high */
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** Angles are in radians, and `zoom` scales the distance to a unit ball at the target.
 * @param {Scene} scene @param {number} right @param {number} up @param {number} zoom */
function move(scene, right, up, zoom) {
  const target = scene.numbers('camera.target');
  const [x = 0, y = 0, z = 2] = scene.numbers('camera.position').map((part, i) => part - (target[i] ?? 0));
  const distance = clamp(1 + (Math.hypot(x, y, z) - 1) * zoom, 1.05, 100);
  const yaw = Math.atan2(x, z) + right;
  const pitch = clamp(Math.atan2(y, Math.hypot(x, z)) + up, -1.55, 1.55);
  const direction = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  scene.set('camera.position', `[${direction.map((part, i) => Number(((target[i] ?? 0) + part * distance).toFixed(4))).join(', ')}]`);
}

/** @type {Record<string, [number, number, number]>} */
const KEYS = {
  ArrowLeft: [0.1, 0, 1], ArrowRight: [-0.1, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1],
  '+': [0, 0, 0.9], '=': [0, 0, 0.9], '-': [0, 0, 1 / 0.9],
};

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {() => void} onSpace */
export function steerWith(canvas, scene, onSpace) {
  let last = { clientX: 0, clientY: 0 };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    const turn = Math.PI / canvas.clientHeight;
    move(scene, (last.clientX - event.clientX) * turn, (event.clientY - last.clientY) * turn, 1);
    last = event;
  };
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    move(scene, 0, 0, Math.exp(clamp(event.deltaY, -200, 200) / 800));
  }, { passive: false });
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEYS || event.key === ' ')) return;
    event.preventDefault();
    if (event.key === ' ') onSpace();
    else move(scene, ...KEYS[event.key]);
  };
}
