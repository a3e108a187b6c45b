// Orbits and zooms the camera, which stays out of the marbles and above the floor.
import { clamp } from './dom.js';
import { act } from './messages.js';
import { FLOOR, along, gapBetween, spellPoint, sweep } from './space.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** How near the camera comes to a marble or the floor. */
const CLEARANCE = 0.04;

/** camera.position is the camera at frame 0. One that orbits may later meet a marble on any side, so each marble
 * is then taken to be on the camera's own side. @param {Scene} scene @param {number} yaw */
function obstaclesAt(scene, yaw) {
  if (scene.get('camera.follow') !== 'none') return [];
  if (scene.values['camera.orbit'] === '0') return scene.places;
  const [x, , z] = scene.numbers('camera.target');
  return scene.places.map(({ centre, size }) => {
    const out = Math.hypot(centre[0] - x, centre[2] - z);
    return { centre: [x + out * Math.sin(yaw), centre[1], z + out * Math.cos(yaw)], size };
  });
}

/** @param {Scene} scene @param {{right: number, up: number, zoom: number}} move */
function positionAfter(scene, { right, up, zoom }) {
  const [target, position] = [scene.numbers('camera.target'), scene.numbers('camera.position')];
  const [x, y, z] = along(position, target, -1);
  const distance = zoom === 1 ? Math.hypot(x, y, z) : clamp(1 + (Math.hypot(x, y, z) - 1) * zoom, 1.05, 1000);
  const lowest = scene.get('floor') === 'true' ? Math.asin(clamp((FLOOR + CLEARANCE - target[1]) / distance, -1, 1)) : -Infinity;
  const yaw = Math.atan2(x, z) + right;
  const pitch = clamp(Math.max(Math.atan2(y, Math.hypot(x, z)) + up, lowest), -1.55, 1.55);
  const goal = along(target, [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)], distance);
  const isFree = obstaclesAt(scene, yaw).every((ball) => gapBetween(ball, { centre: goal, size: CLEARANCE }) >= 0);
  if (isFree) return goal;
  const start = scene.values['camera.orbit'] === '0' ? position : along(target, [Math.hypot(x, z) * Math.sin(yaw), y, Math.hypot(x, z) * Math.cos(yaw)], 1);
  return sweep({ centre: start, size: CLEARANCE }, goal, obstaclesAt(scene, yaw));
}

/** Moves add up while they wait for their turn. Angles are in radians, and `zoom` scales the distance to a unit ball
 * at the target. @param {Scene} scene @returns {(right: number, up: number, zoom: number) => void} */
export function cameraOf(scene) {
  let waiting = { right: 0, up: 0, zoom: 1 };
  const takeMove = () => {
    const move = waiting;
    waiting = { right: 0, up: 0, zoom: 1 };
    return spellPoint(positionAfter(scene, move));
  };
  return (right, up, zoom) => {
    waiting = { right: waiting.right + right, up: waiting.up + up, zoom: waiting.zoom * zoom };
    act(() => scene.slide('camera.position', takeMove));
  };
}
