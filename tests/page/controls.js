// Controls tell the truth.
import assert from 'node:assert/strict';
import { eventually } from './user.js';

export async function anIdleKeySaysWhyAndOffersTheSwitch(user) {
  await user.go();
  await user.type('search', 'reach', 'Tab');
  assert.match(await user.rowText('floor.reach'), /Changing this turns floor on. It also needs that floor.glow is above 0/);
  await user.press('Turn on what floor.reach needs');
  await eventually(async () => assert.doesNotMatch(await user.rowText('floor.reach'), /No effect|Changing this/));
  await user.type('search', ' ', 'Tab');
  await user.sees('controls', /Floor\s*2 changed/, 'innerText');
  await user.page.click('#fillings button:nth-child(3)');
  assert.match(await user.savedScene(), /model: glass[^]*vanes: true[^]*floor:\n {2}glow: 1/);
}

export async function fieldsTakeWhatPeopleType(user) {
  await user.go();
  await user.type('volume.depth', '0,95');
  await user.sees('volume.depth', '0.95');
  await user.type('volume.depth', 'deep');
  await eventually(async () => assert.match(await user.rowText('volume.depth'), /expected a number/));
  await user.type('volume.depth', '0.1', 'Escape');
  await user.page.keyboard.press('Tab');
  assert.equal(await user.page.$eval('[aria-label="volume.depth, as text"]', ({ value }) => value), '0.95');

  for (const [typed, swatch] of [['FFD700', '#ffd700'], ['rebeccapurple', '#663399'], ['[4, 0, 0]', '#ff0000']]) {
    await user.type('volume.color_b', typed);
    await user.sees('volume.color_b', swatch);
  }
  // No test can reach the system's own picker.
  await user.page.$eval('[id="volume.color_b"]', (picker) => Object.assign(picker, { value: '#0000ff' }).dispatchEvent(new Event('input')));
  await user.type('volume.stops', 'gold, teal');
  await user.press('Remove colour 2 of volume.stops');
  await user.sees('volume.stops', /^\[#ffd700 [\d.]+\]$/);
  await user.press('Add a colour to volume.stops');
  await user.sees('volume.stops', /#ffffff/);
  await user.page.focus('[aria-label="Place 2 of volume.stops"]');
  await user.page.keyboard.press('End');
  assert.match(await user.seesWhatIsSaved(), /depth: 0.95\n {2}color_b: \[0, 0, 4\]\n {2}stops: "\[#ffd700 [\d.]+, #ffffff 1\]/);
}

export async function keyframesAreAddedMovedAndRemoved(user) {
  await user.go();
  await user.press('Keyframe for volume.depth');
  await user.page.waitForSelector('.track button');
  await user.page.focus('#time');
  for (let i = 0; i < 3; i++) await user.page.keyboard.press('ArrowRight');
  await user.type('volume.depth', '0.9');
  const second = '.track button:nth-child(2)';
  await user.page.waitForSelector(second);
  const { width } = await (await user.page.$('.track')).boundingBox();
  await user.drag(await user.pointIn(second, 0.5, 0.5), Math.round(27 / 119 * width), 0);
  assert.match(await user.seesWhatIsSaved(), /depth: \{0: 0.6, 1: 0.9\}/);
  await user.page.focus('#time');
  for (let i = 0; i < 10; i++) await user.page.keyboard.press('ArrowLeft');
  await user.sees('volume.depth', '0.8');
  await user.page.focus('.track button');
  await user.page.keyboard.press('Delete');
  assert.match(await user.savedScene(), /depth: \{1: 0.9\}/);
}

export async function aPressOnTheTimesThumbPauses(user) {
  await user.go('#animation.duration=600&animation.fps=1');
  await user.sees('play', 'Pause', 'textContent');
  const { x, y, height } = await (await user.page.$('#time')).boundingBox();
  await user.page.mouse.click(x + 8, y + height / 2);
  await user.sees('play', 'Play', 'textContent');
}

export async function marblesAreAddedPickedMovedAndRemoved(user) {
  await user.go('#camera.position=[0,2,6]&camera.fov=40&frame=0');
  await user.press('Add marble');
  await user.sees('marble', 'Marble 1');
  const added = await user.pointIn('#ring', 0.5, 0.5);
  await user.page.mouse.click(...await user.pointIn('canvas', 0.5, 0.5));
  await user.sees('marble', 'Marble 0');
  await user.type('volume.color_b', 'gold');
  await user.sees('volume.color_b', '#ffd700');
  await user.page.mouse.click(...added);
  await user.sees('marble', 'Marble 1');
  await user.drag(added, 0, -150);
  await eventually(async () => {
    const [x, y] = await user.pointIn('#ring', 0.5, 0.5);
    assert.ok(Math.hypot(x - added[0], y - added[1] + 150) < 3, `${x}, ${y} from ${added}`);
  });
  assert.match(await user.seesWhatIsSaved(), /- \{volume.color_b: "#ffd700"\}\n {2}- \{like: cats-eye/);
  await user.press('Remove');
  await user.sees('marble', 'All marbles');
  assert.match(await user.savedScene(), /- \{volume.color_b: "#ffd700"\}\ncamera/);
}

export async function itShowsWhenItIsBusyAndAsksNothingAtRest(user) {
  await user.go();
  await user.seesWhatIsSaved();
  await eventually(async () => {
    await user.page.evaluate(() => performance.clearResourceTimings());
    await user.page.waitForFunction(() => performance.getEntriesByType('resource').length >= 4);
    const asked = await user.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.deepEqual([...new Set(asked)], [`${user.server.address}revision.json`]);
  });
  // No scene is slow on every machine, so requests for pictures are held back until the bar shows.
  await user.page.evaluate(() => {
    const { fetch } = globalThis;
    const released = new Promise((release) => { globalThis.releasePictures = release; });
    globalThis.fetch = async (url, options) => {
      if (String(url).includes('render.png')) await released;
      return fetch(url, options);
    };
    location.hash = 'scene=ruby&frame=0';
  });
  await user.sees('busy', false, 'hidden');
  await user.page.evaluate(() => globalThis.releasePictures());
  await user.sees('busy', true, 'hidden');
}

export async function onlyTheLampsInUseHaveControls(user) {
  const shown = () => user.page.$$eval('[id^="lights."][id$=".size"]', (inputs) => inputs.filter((input) => !input.closest('.row').hidden).length);
  const click = (label) => user.page.$$eval('button', (buttons, text) => buttons.find((each) => each.textContent === text).click(), label);
  await user.go();
  assert.equal(await shown(), 0);
  for (const [label, count] of [['Add a lamp', 1], ['Add a lamp', 2], ['Remove the last lamp', 1]]) {
    await click(label);
    await eventually(async () => assert.equal(await shown(), count));
  }
}

export async function swatchesAndStopsShowWhatIsSet(user) {
  // No test can reach the system's own picker.
  const pick = (color, type) => user.page.$eval('[id="volume.color_b"]', (picker, value, name) => {
    picker.focus();
    Object.assign(picker, { value }).dispatchEvent(new Event(name));
  }, color, type);
  await user.go('#volume.stops=[red 0.333, blue 0.6]&frame=0');
  await pick('#123456', 'input');
  assert.match(await user.savedScene(), /#123456/);
  assert.equal(await user.read('volume.color_b'), '#123456');
  await pick('#008080', 'change');
  assert.match(await user.savedScene(), /#008080/);
  await user.type('volume.color_b', '255,128,0');
  await user.sees('volume.color_b', '#ff8000');
  await user.type('volume.color_b', '[255, 128, 0]');
  await eventually(async () => assert.match(await user.rowText('volume.color_b'), /type rgb\(255, 128, 0\)/));

  await user.type('search', 'stops', 'Tab');
  const place = '[aria-label="Place 1 of volume.stops"]';
  assert.equal(await user.page.$eval(place, ({ value }) => value), '0.333');
  await user.page.focus(place);
  for (let i = 0; i < 2; i++) await user.page.keyboard.press('End');
  assert.match(await user.savedScene(), /#ff0000 0.6/);
  assert.equal(await user.page.$eval(place, ({ value }) => value), '0.6');
}

export async function anEaseIsChosen(user) {
  await user.go('#volume.depth={0: 0, 1: 1}&frame=10');
  await user.page.focus('[aria-label="Ease of volume.depth"]');
  await user.page.keyboard.press('ArrowDown');
  assert.match(await user.seesWhatIsSaved(), /ease: smooth/);
}

export async function searchKnowsEverydayWords(user) {
  const found = async (word) => {
    await user.type('search', word, 'Tab');
    return user.page.$$eval('.row:not([hidden]) label', (labels) => labels.map(({ htmlFor }) => htmlFor));
  };
  await user.go();
  const WANTED = { gradient: 'volume.stops', clear: 'volume.density', transparent: 'surface.model', caustics: 'floor.caustic', rotate: 'marble.turn', glow: 'volume.emission' };
  for (const [word, key] of Object.entries(WANTED)) assert.ok((await found(word)).slice(0, 4).includes(key), word);
  assert.deepEqual(await found('colour'), await found('color'));
}
