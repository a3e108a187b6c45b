// The list of marbles: picking, moving, adding and removing.
import { byId, change } from './dom.js';
import { notify } from './messages.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** In shares of the picture's height, from its top left. @typedef {{x: number, y: number}} Spot */

const NEW_RADIUS = 0.4;

/** @param {number[]} point */
export const spellPoint = (point) => `[${point.map((part) => Number(part.toFixed(4))).join(', ')}]`;

/** The nearest one there, or -1. @param {Scene} scene @param {Spot} spot */
export function marbleAt({ places }, spot) {
  const under = places.filter(({ x, y, radius, depth }) => depth > 0 && Math.hypot(x - spot.x, y - spot.y) < radius);
  return places.indexOf(under.sort((a, b) => a.depth - b.depth)[0]);
}

/** @param {Scene} scene @param {Spot} spot */
export async function pick(scene, spot) {
  await scene.look();
  const marble = marbleAt(scene, spot);
  if (marble >= scene.items.length && scene.places.length > 1) notify('A scattered marble takes its keys from the scene.');
  scene.select(marble < scene.items.length ? marble : -1);
}

/** Over a floor it slides along that, unless it is lifted.
 * @param {Scene} scene @param {number} right @param {number} down @param {boolean} isLifted */
export function moveMarble(scene, right, down, isLifted) {
  const place = scene.places[scene.marble];
  if (!place) return;
  const away = [place.right[2], 0, -place.right[0]];
  const slope = Math.max(away[0] * place.up[0] + away[2] * place.up[2], 0.2);
  const up = scene.get('floor') === 'true' && !isLifted ? away.map((part) => part / slope) : place.up;
  const position = scene.numbers('marble.position').map((part, i) => part + place.height * (right * place.right[i] - down * up[i]));
  scene.slide('marble.position', spellPoint(position));
}

/** On the floor, at the first point of a spiral that is clear of the camera and of the others. @param {Scene} scene */
function freePosition(scene) {
  const [x, , z] = scene.numbers('camera.target');
  const taken = [{ centre: scene.numbers('camera.position'), size: 1 }, ...scene.places];
  for (let i = 0; ; i++) {
    const point = [x + 0.3 * Math.sqrt(i) * Math.cos(2.4 * i), NEW_RADIUS - 1, z + 0.15 * Math.sqrt(i) * Math.sin(2.4 * i)];
    if (taken.every(({ centre, size }) => Math.hypot(point[0] - centre[0], point[2] - centre[2]) > size + NEW_RADIUS)) return point;
  }
}

/** @param {Scene} scene @param {string[]} items @param {number} marble */
function setList(scene, items, marble) {
  scene.marble = marble;
  scene.clock.pause();
  scene.setAll([['marbles', `[${items.join(', ')}]`]]);
}

/** A lone marble becomes the list's first. @param {Scene} scene */
async function add(scene) {
  await scene.look();
  const items = scene.items.length > 0 || scene.get('scatter') === 'true' ? scene.items : ['{}'];
  const own = `{like: cats-eye, seed: ${items.length}, marble.radius: ${NEW_RADIUS}, marble.position: ${spellPoint(freePosition(scene))}}`;
  setList(scene, [...items, own], items.length);
}

/** @param {Scene} scene */
async function remove(scene) {
  await scene.look();
  setList(scene, scene.items.filter((_, i) => i !== scene.marble), -1);
}

/** @param {Scene} scene */
export function listMarbles(scene) {
  const menu = byId('marble');
  menu.onchange = () => scene.select(menu.selectedIndex - 1);
  byId('add-marble').onclick = () => add(scene);
  byId('remove-marble').onclick = () => remove(scene);
  scene.addEventListener('values', () => {
    const names = [scene.items.length ? 'All marbles' : 'The marble', ...scene.items.map((_, i) => `Marble ${i}`)];
    if (menu.length !== names.length) menu.replaceChildren(...names.map((name) => new Option(name)));
    change(menu, { selectedIndex: scene.marble + 1 });
    change(byId('remove-marble'), { disabled: scene.marble < 0 });
    const place = scene.clock.isPlaying ? undefined : scene.places[scene.marble];
    change(byId('ring'), { hidden: !place || place.depth <= 0 });
    for (const name of /** @type {const} */ (['x', 'y', 'radius'])) byId('ring').style.setProperty(`--${name}`, place?.[name] ?? 0);
  });
}
