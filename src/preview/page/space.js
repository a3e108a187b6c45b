// Geometry in the axes of marble.position: rays through the picture, and balls that meet.
import { numbersIn } from './keyframes.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** In shares of the picture's height, from its top left. @typedef {{x: number, y: number}} Spot */
/** @typedef {{centre: number[], size: number}} Ball */

export const FLOOR = -1;

/** @param {Scene} scene */
export const hasFloor = (scene) => scene.get('floor') === 'true' || scene.get('physics') === 'true';

/** @param {number[]} point */
export const spellPoint = (point) => `[${point.map((part) => Number(part.toFixed(4))).join(', ')}]`;

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {number[]} from @param {number[]} way @param {number} times */
export const along = (from, way, times) => from.map((part, i) => part + way[i] * times);

/** @param {Ball} a @param {Ball} b */
export const gapBetween = (a, b) => Math.hypot(...along(a.centre, b.centre, -1)) - a.size - b.size;

/** Where a ball that heads straight for `goal` stops: there, or at its first contact with another.
 * @param {Ball} ball @param {number[]} goal @param {Ball[]} others */
export function sweep(ball, goal, others) {
  const way = along(goal, ball.centre, -1);
  const shares = others.map((other) => {
    const offset = along(ball.centre, other.centre, -1);
    const [a, b, c] = [dot(way, way), dot(way, offset), dot(offset, offset) - (ball.size + other.size) ** 2];
    return b < 0 && b * b > a * c ? Math.max((-b - Math.sqrt(b * b - a * c)) / a, 0) : 1;
  });
  return along(ball.centre, way, Math.min(1, ...shares));
}

/** The camera at the clock's frame, worked out from where it shows a marble. There is none if all marbles are behind it.
 * @param {Scene} scene */
export function viewOf(scene) {
  const place = scene.places.find(({ depth }) => depth > 0.01);
  if (!place) return undefined;
  const { right, up } = place;
  const back = [0, 1, 2].map((i) => right[(i + 1) % 3] * up[(i + 2) % 3] - right[(i + 2) % 3] * up[(i + 1) % 3]);
  const [width, height] = scene.numbers('film.size');
  const shift = numbersIn(scene.now['camera.shift']);
  const middle = { x: width / height / 2 + shift[0], y: 0.5 - shift[1] };
  const focal = place.depth / place.height;
  /** The way through a spot, whose length adds 1 to the depth. @param {Spot} spot */
  const rayThrough = ({ x, y }) => along(along(back.map((part) => -part), right, (x - middle.x) / focal), up, (middle.y - y) / focal);
  return { eye: along(place.centre, rayThrough(place), -place.depth), right, up, back, focal, shape: width / height, rayThrough };
}
