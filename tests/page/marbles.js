// Marbles, the camera and lamps are where the user puts them, and never where they cannot be.
import assert from 'node:assert/strict';
import { eventually } from './user.js';

const PAIR = `#${new URLSearchParams({
  floor: 'true', 'camera.position': '[0, 3, 6]', 'camera.fov': '40', 'camera.orbit': '0', 'film.quality': 'draft', frame: '0',
  marbles: '[{marble.position: [-1.5, -0.5, 0], marble.radius: 0.5}, {marble.position: [1, -0.5, 0], marble.radius: 0.5}]',
})}`;

async function pick(user, marble) {
  const point = await user.pointOf((await user.state()).places[marble]);
  await user.page.mouse.click(...point);
  await user.sees('marble', `Marble ${marble}`);
  return point;
}

export async function aScatteredMarbleIsEditedAlone(user) {
  await user.go('#scatter.count=4&scatter.size=0.5&camera.position=[0,6,3]&camera.fov=40&frame=0');
  const before = await user.state({ each: 'marble.tilt' });
  await user.savedScene();
  await pick(user, 2);
  await user.type('volume.color_b', 'teal');
  await user.isTold(/now listed/);
  await user.seesScene('saved.yaml');
  await user.type('volume.color_b', 'gold');
  const after = await user.state({ each: 'volume.color_b' });
  assert.deepEqual(after.marbles.map((own) => own['volume.color_b']), ['#008080', '#008080', '#ffd700', '#008080']);
  assert.deepEqual(after.places, before.places);
}

export async function aDraggedMarbleStopsAtContact(user) {
  await user.go(PAIR);
  const start = await pick(user, 0);
  await user.drag(start, 450, 0);
  const { places } = await user.state();
  assert.ok(Math.abs(places[0].centre[0]) < 0.01, String(places[0].centre));
  const touching = await user.pointOf(places[0]);
  await user.drag(touching, -60, 120);
  const [x, y] = await user.pointOf((await user.state()).places[0]);
  assert.ok(Math.hypot(x - touching[0] + 60, y - touching[1] - 120) < 3, `${x}, ${y} from ${touching}`);
  await user.type('marble.radius', '0.25');
  assert.equal((await user.state()).places[0].centre[1], -0.75);
  await user.seesWhatIsSaved();

  await user.press('Remove');
  await user.sees('marble', 'All marbles');
  await pick(user, 0);
  await user.sees('remove-marble', true, 'disabled');
}

export async function theCameraStaysOutOfMarblesAndTheFloor(user) {
  const camera = async () => JSON.parse((await user.state()).values['camera.position']);
  await user.go('#floor=true&marble.radius=2&marble.position=[0,1,0]&camera.position=[0,0,4]&film.quality=draft&frame=0');
  await user.page.focus('canvas');
  for (let i = 0; i < 25; i++) await user.page.keyboard.press('+');
  const [, y, z] = await camera();
  assert.ok(Math.abs(Math.hypot(y - 1, z) - 2.04) < 0.01, `${y}, ${z}`);
  await user.drag(await user.pointIn('canvas', 0.5, 0.9), 0, -300);
  const [, low] = await camera();
  assert.ok(low > -1 && low < -0.5, String(low));
  await user.sees('problems', '', 'innerText');
}

export async function anAddedMarbleCanBeSeen(user) {
  for (const name of ['handful', 'potion', 'roll']) {
    await user.go(`#scene=${name}&film.quality=draft&camera.aperture=0&animation.shutter=0&frame=50`);
    await user.press('Add marble');
    await user.sees('marble', /^Marble/);
    const { places, values } = await user.state();
    const [width, height] = JSON.parse(values['film.size']);
    const { x, y, radius, depth } = places.pop();
    assert.ok(Math.min(x, y, width / height - x, 1 - y) > radius, `off the film in ${name}`);
    assert.ok(places.every((other) => other.depth > depth || Math.hypot(other.x - x, other.y - y) > other.radius + radius), `hidden in ${name}`);
    await user.savedScene();
    user.run('render', 'saved.yaml', '--size', '16x9', '-o', 'added.png');
  }
}

export async function thePanelDescribesTheMarbles(user) {
  await user.go('#scene=handful&film.quality=draft&camera.aperture=0&frame=0');
  assert.match(await user.rowText('marble.name'), /Each marble has its own/);
  await user.type('surface.tint', 'crimson');
  assert.deepEqual([...new Set((await user.state({ each: 'surface.tint' })).marbles.map((own) => own['surface.tint']))], ['#dc143c']);
  await user.page.select('#marble', 'Marble 5');
  const { now } = await user.state({ item: '5' });
  await user.sees('core.colors', now['core.colors']);
  const pressed = await user.page.$$eval('#fillings [aria-pressed="true"]', (chips) => chips.map(({ textContent }) => textContent.toLowerCase()));
  assert.ok(pressed.includes('core') && pressed.every((key) => now[key] === 'true'), String(pressed));
  assert.equal(await user.page.$eval('#controls summary', ({ firstChild }) => firstChild.data), 'Core');
  assert.ok(await user.page.$eval('[id="volume.depth"]', (input) => input.closest('details') && input.closest('.idle') !== null));
}

export async function aLampIsDragged(user) {
  await user.go('#lights=[{from: [0, 0, 1]}]&frame=0');
  const start = await user.pointIn('#lamps button', 0.5, 0.5);
  await user.drag(start, 100, -60);
  const [x, y] = JSON.parse((await user.state()).values['lights.0.from']);
  assert.ok(x > y && y > 0.1, `${x}, ${y}`);
  await eventually(async () => {
    const [across, down] = await user.pointIn('#lamps button', 0.5, 0.5);
    assert.ok(Math.hypot(across - start[0] - 100, down - start[1] + 60) < 3);
  });
}
