// The list of marbles: picking, adding and removing.
import { byId, change } from './dom.js';
import { act } from './messages.js';
import { freePlaces } from './placing.js';
import { Refusal } from './server.js';
import { listScattered, setItems } from './settings.js';
import { spellPoint } from './space.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The server knows of obstacles that the page does not, such as a rim. So it is offered this many places. */
const MOST_TRIES = 8;

/** The nearest one there, or -1. @param {Scene} scene @param {import('./space.js').Spot} spot */
export function marbleAt({ places }, spot) {
  const under = places.filter(({ x, y, radius, depth }) => depth > 0 && Math.hypot(x - spot.x, y - spot.y) < radius);
  return places.indexOf(under.sort((a, b) => a.depth - b.depth)[0]);
}

/** A lone marble becomes the list's first. @param {Scene} scene */
async function add(scene) {
  const items = scene.hasMany ? scene.items : ['{}'];
  const places = await freePlaces(scene);
  let failure = new Error('There is no room for a marble in the picture. Zoom out first.');
  for (const { centre, size } of places.filter((_, i) => i % Math.ceil(places.length / MOST_TRIES) === 0)) {
    const draft = scene.draft.copy();
    setItems(draft, [...items, `{like: cats-eye, seed: ${items.length}, marble.radius: ${size}, marble.position: ${spellPoint(centre)}}`]);
    try {
      return await scene.accept(draft, items.length);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure = error;
    }
  }
  throw failure;
}

/** @param {Scene} scene */
const canRemove = (scene) => scene.marble >= 0 && Math.max(scene.items.length, scene.marbles.length) > 1;

/** @param {Scene} scene */
async function remove(scene) {
  if (!canRemove(scene)) return;
  const draft = scene.draft.copy();
  const items = scene.marble < scene.items.length ? scene.items : await listScattered(scene, draft);
  setItems(draft, items.filter((_, i) => i !== scene.marble));
  await scene.accept(draft, -1);
}

/** @param {Scene} scene */
export function listMarbles(scene) {
  const menu = byId('marble');
  menu.onchange = () => scene.select(menu.selectedIndex - 1);
  byId('add-marble').onclick = () => {
    scene.clock.pause();
    act(() => scene.inTurn(() => add(scene)));
  };
  byId('remove-marble').onclick = () => act(() => scene.inTurn(() => remove(scene)));
  scene.addEventListener('values', () => {
    const count = scene.hasMany ? Math.max(scene.items.length, scene.marbles.length) : 0;
    const names = [count ? 'All marbles' : 'The marble', ...Array.from({ length: count }, (_, i) => `Marble ${i}`)];
    if (menu.length !== names.length) menu.replaceChildren(...names.map((name) => new Option(name)));
    change(menu, { selectedIndex: scene.marble + 1 });
    change(byId('remove-marble'), { disabled: !canRemove(scene), title: count > 1 ? 'Remove the picked marble' : 'A scene keeps at least one marble' });
    const place = scene.clock.isPlaying ? undefined : scene.places[scene.marble];
    change(byId('ring'), { hidden: !place || place.depth <= 0 });
    for (const name of /** @type {const} */ (['x', 'y', 'radius'])) byId('ring').style.setProperty(`--${name}`, place?.[name] ?? 0);
  });
}
