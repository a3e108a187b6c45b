// Where a marble goes when it is dragged, and where a new one is put.
import { clamp } from './dom.js';
import { FLOOR, along, gapBetween, hasFloor, sweep, viewOf } from './space.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./space.js').Ball} Ball */
/** @typedef {import('./space.js').Spot} Spot */

/** So many frames show the paths of marbles that move. */
const PATH_SAMPLES = 16;

/** A new marble's radius, as a share of the first marble's. The largest that fits is taken. */
const NEW_SIZES = [0.6, 0.4, 0.25, 0.15, 0.08];

/** The distance between the spots at which a new marble is tried. */
const GRID = 0.04;

/** The picked marble's centre goes under the spot, until it meets another marble or the floor. Over a floor it keeps
 * its height, unless it is lifted. @param {Scene} scene @param {Spot} spot @param {boolean} isLifted */
export function draggedTo(scene, spot, isLifted) {
  const [view, place] = [viewOf(scene), scene.places[scene.marble]];
  if (!view || !place) throw new Error('The marble is out of sight.');
  if (Math.hypot(...along(place.centre, scene.numbers('marble.position'), -1)) > 0.01 * place.size) {
    throw new Error('Physics or a track has moved this marble. Drag it at a frame where it has not moved yet, or set marble.position.');
  }
  const ray = view.rayThrough(spot);
  const slides = hasFloor(scene) && !isLifted;
  const drop = place.centre[1] - view.eye[1];
  // Near the horizon a ray meets the marble's level very far away, or never.
  const reach = drop * ray[1] > 0 ? drop / ray[1] : Infinity;
  const isSeenFromAbove = Math.abs(drop) > 0.03 * place.depth;
  const farthest = Math.max(place.depth, 3 * Math.hypot(...along(view.eye, scene.numbers('camera.target'), -1)));
  const goal = along(view.eye, ray, slides && isSeenFromAbove ? clamp(reach, 2 * place.size, farthest) : place.depth);
  if (hasFloor(scene)) goal[1] = slides ? place.centre[1] : Math.max(goal[1], FLOOR + place.size);
  return sweep(place, goal, scene.places.filter((other) => other !== place));
}

/** Each stretch that a marble covers in the animation. @param {Scene} scene @returns {Promise<{from: Ball, to: number[]}[]>} */
async function pathsIn(scene) {
  const mayMove = scene.get('physics') === 'true' || scene.get('tracks.csv') !== 'none' || scene.moves('marble.position')
    || scene.items.some((item) => item.includes('{', 1) || item.includes('like: '));
  const frames = mayMove ? Array.from({ length: PATH_SAMPLES + 1 }, (_, i) => Math.round(i * (scene.clock.count - 1) / PATH_SAMPLES)) : [];
  const samples = await Promise.all(frames.map(async (frame) => (await scene.stateOf({ frame: String(frame) })).places ?? []));
  return [
    ...scene.places.map((from) => ({ from, to: from.centre })),
    ...samples.flatMap((places, i) => places.map((from, k) => ({ from, to: (samples[i + 1]?.[k] ?? from).centre }))),
  ];
}

/** Places for a new marble, best first. Each is wholly in the picture, behind no marble and in no marble's path.
 * @param {Scene} scene @returns {Promise<Ball[]>} */
export async function freePlaces(scene) {
  const view = viewOf(scene);
  if (!view) return [];
  const paths = await pathsIn(scene);
  const [model] = scene.places.filter(({ depth }) => depth > 0);
  const found = [];
  for (const [rank, share] of NEW_SIZES.entries()) {
    const size = Number((share * model.size).toPrecision(2));
    for (let y = GRID; y < 1; y += GRID) {
      for (let x = GRID; x < view.shape; x += GRID) {
        const ray = view.rayThrough({ x, y });
        const depth = hasFloor(scene) ? (FLOOR + size - view.eye[1]) / ray[1] : model.depth;
        // Off the axis, a ball's outline is stretched.
        const radius = 1.1 * size * view.focal / depth * Math.hypot(...ray);
        if (!(depth > 3 * size && depth < 2 * model.depth) || Math.min(x, y, view.shape - x, 1 - y) < radius) continue;
        const crossed = scene.places.filter((other) => other.depth > 0 && Math.hypot(other.x - x, other.y - y) < other.radius + radius);
        if (crossed.some((other) => other.depth < depth)) continue;
        found.push({ centre: along(view.eye, ray, depth), size, cost: rank + 2.5 * Math.sign(crossed.length) + Math.hypot(x - view.shape / 2, y - 0.5) });
      }
    }
  }
  const isClear = (/** @type {Ball} */ ball) => paths.every(({ from, to }) => (
    gapBetween(ball, { centre: sweep(from, to, [ball]), size: from.size }) > 0.1 * ball.size));
  return found.sort((a, b) => a.cost - b.cost).filter(isClear);
}
