// Any screen, and any way of working it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { eventually } from './user.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function isAccessible({ page }) {
  await page.evaluate(AXE);
  const faults = await page.evaluate(async () => (await globalThis.axe.run({ resultTypes: ['violations'] })).violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
  assert.deepEqual(faults, []);
}

export async function itFitsEveryWidth(user) {
  await user.go('#volume.depth={0: 0, 1: 1}&frame=0');
  for (const [width, height, least] of [[360, 700, 300], [768, 1024, 500], [2200, 1300, 1500]]) {
    await user.page.setViewport({ width, height });
    assert.ok(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.ok(await user.read('time', 'clientWidth') > 200);
    await eventually(async () => assert.ok(await user.read('picture', 'width') > least));
  }
  await user.page.setViewport({ width: 1360, height: 820 });
}

export async function fingersOrbitPinchAndAskForHelp(user) {
  await user.go();
  const { touchscreen } = user.page;
  const [x, y] = await user.pointIn('canvas', 0.5, 0.5);
  const fingers = [await touchscreen.touchStart(x - 50, y), await touchscreen.touchStart(x + 50, y)];
  await fingers[1].move(x + 150, y);
  for (const finger of fingers) await finger.end();
  await user.sees('camera.position', /^\[0, 0, 1.50/);
  const finger = await touchscreen.touchStart(x, y);
  await finger.move(x - 80, y);
  await finger.end();
  await user.sees('camera.position', /^\[0.[1-9]/);
  await touchscreen.tap(...await user.pointIn('[for="volume.smoothing"]', 0.2, 0.5));
  await user.sees('help', /^volume.smoothing: /, 'textContent');
}

export async function itIsAccessible(user) {
  await user.go('#volume.depth={0: 0, 1: 1}&volume.stops=[red]&frame=0');
  await user.page.keyboard.press('Tab');
  await user.page.keyboard.press('Enter');
  assert.equal(await user.page.evaluate(() => document.activeElement.id), 'volume.depth');
  await user.type('search', 'color', 'Tab');
  await isAccessible(user);
  for (const dialog of ['Scenes…', 'Export…']) {
    await user.press(dialog);
    await isAccessible(user);
    await user.page.keyboard.press('Escape');
  }
}

export async function aPhoneHidesNothing(user) {
  await user.page.setViewport({ width: 320, height: 640, hasTouch: true });
  await user.go();
  const { keyboard, touchscreen } = user.page;
  await user.page.$eval('[id="volume.depth"]', (slider) => slider.scrollIntoView({ block: 'end' }));
  const [x, y] = await user.pointIn('[id="volume.depth"]', 0.8, 0.5);
  const finger = await touchscreen.touchStart(x, y);
  for (const up of [10, 30, 60]) await finger.move(x + 1, y - up);
  await finger.end();
  await user.page.mouse.click(...await user.pointIn('#help', 0.5, 0.5));
  assert.doesNotMatch(await user.savedScene(), /depth|iterations|smoothing|displacement/);
  assert.equal(await user.read('volume.depth'), '0.6');

  await user.page.focus('#seed');
  await keyboard.down('Shift');
  for (let i = 0; i < 20; i++) {
    await keyboard.press('Tab');
    await eventually(async () => assert.ok(await user.canSee(':focus')));
  }
  await keyboard.up('Shift');
  await user.type('film.exposure', '2');
  assert.ok(await user.canSee('#undo'));
  const cut = await user.page.$$eval('button, label', (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1).map(({ textContent }) => textContent));
  assert.deepEqual(cut, []);
  await user.page.setViewport({ width: 1360, height: 820 });
}
