// Edits take effect in the order in which they were made, however slow the server is.
import assert from 'node:assert/strict';
import { eventually } from './user.js';

export async function undoAndResetComeAfterWhatWasTyped(user) {
  await user.go();
  await user.slowServer();
  await user.type('seed', 'kept');
  await user.type('volume.depth', '0.9', null);
  await user.tap('#undo');
  const undone = await user.savedScene();
  assert.match(undone, /kept/);
  assert.doesNotMatch(undone, /depth/);
  assert.equal(await user.textOf('volume.depth'), '0.6');
  await user.press('Redo');
  assert.match(await user.savedScene(), /kept[^]*depth: 0.9/);

  await user.type('volume.smoothing', '0.7', null);
  await user.tap('#reset');
  assert.doesNotMatch(await user.savedScene(), /kept|depth|smoothing/);
  await user.drag(await user.pointIn('[id="volume.depth"]', 0.3, 0.5), 40, 0);
  await user.press('Undo');
  assert.doesNotMatch(await user.savedScene(), /depth/);
}

export async function anArrowStepsFromWhatWasJustTyped(user) {
  await user.go('#volume.depth=0.9&frame=0');
  await user.slowServer();
  await user.type('volume.depth', '0.2');
  await user.page.focus('[id="volume.depth"]');
  await user.page.keyboard.press('ArrowRight');
  assert.match(await user.savedScene(), /depth: 0.21\n/);
}

export async function theClockFollowsAKeyframeAtOnce(user) {
  const { keyboard } = user.page;
  const middle = '.track button:nth-child(2)';
  await user.go('#volume.depth={0: 0.6, 0.1: 0.9, 3: 0.2}&frame=0');
  await user.slowServer();
  const { width } = await (await user.page.$('.track')).boundingBox();
  await user.drag(await user.pointIn(middle, 0.5, 0.5), Math.round(27 / 119 * width), 0);
  await user.page.focus('#time');
  await keyboard.press('ArrowLeft');
  assert.match(await user.savedScene(), /depth: \{0: 0.6, 1: 0.9, 3: 0.2\}/);
  assert.equal(await user.read('time'), '29');

  await user.page.focus(middle);
  for (const key of ['ArrowRight', 'ArrowRight', 'Delete']) await keyboard.press(key);
  assert.match(await user.savedScene(), /depth: \{0: 0.6, 3: 0.2\}/);
  assert.equal(await user.read('time'), '32');
}

export async function aDragMovesItsOwnKeyframeInFewRequests(user) {
  await user.go('#volume.depth={0: 0.6, 1: 0.9, 3: 0.2}&frame=0');
  const { width } = await (await user.page.$('.track')).boundingBox();
  const [x, y] = await user.pointIn('.track button:nth-child(2)', 0.5, 0.5);
  await user.page.evaluate(() => {
    const usual = window.fetch;
    const held = new Promise((resolve) => { globalThis.release = resolve; });
    globalThis.drafts = new Set();
    window.fetch = async (url, options) => {
      await held;
      if (url.startsWith('state.json')) globalThis.drafts.add(new URLSearchParams(url.split('?')[1]).get('volume.depth'));
      return usual(url, options);
    };
  });
  await user.page.focus('.track button');
  await user.page.keyboard.press('Delete');
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await user.page.mouse.move(x + Math.round(30 / 119 * width), y, { steps: 20 });
  await user.page.mouse.up();
  await user.page.evaluate(() => globalThis.release());
  assert.match(await user.savedScene(), /depth: \{2: 0.9, 3: 0.2\}/);
  assert.ok(await user.page.evaluate(() => globalThis.drafts.size) < 10);
}

export async function aTextMayHaveSeveralLines(user) {
  await user.go('#frame=0');
  await user.type('decal.text', 'A', null);
  await user.page.keyboard.down('Shift');
  await user.page.keyboard.press('Enter');
  await user.page.keyboard.up('Shift');
  await user.page.keyboard.type('B');
  await user.page.keyboard.press('Enter');
  assert.match(await user.savedScene(), /text: "A\\(n|u000a)B"/);
}

export async function aMovedStopKeepsTheListsEarlierEdits(user) {
  const nudge = async (number) => {
    await user.page.focus(`[aria-label="Place ${number} of volume.stops"]`);
    await user.page.keyboard.press('ArrowRight');
  };
  await user.go('#volume.stops=[red 0, lime 0.5, blue 0.8]&frame=0');
  await user.type('search', 'stops', 'Tab');
  await user.slowServer();
  await user.press('Remove colour 1 of volume.stops');
  await nudge(1);
  await nudge(2);
  assert.match(await user.savedScene(), /\[#00ff00 0.501, #0000ff 0.801\]/);
  await user.type('volume.stops', '[white 0, black 0.9]');
  await nudge(2);
  assert.match(await user.savedScene(), /\[#ffffff 0, #000000 0.\d+\]/);
}

export async function goingBackKeepsTheNewestEdits(user) {
  const visit = async (name) => {
    await user.press('Scenes…');
    await user.press(name);
    await user.sees('scene-name', new RegExp(`^${name}`), 'textContent');
  };
  await user.go();
  await user.type('seed', 'older');
  await visit('jade');
  await user.press('Scenes…');
  assert.match(await user.page.$eval('#scenes button', ({ innerText }) => innerText), /changed\s*mine.yaml/);
  await eventually(async () => assert.ok(await user.page.$eval('#scenes img', ({ naturalWidth }) => naturalWidth > 0)));
  await user.page.keyboard.press('Escape');
  await visit('mine.yaml');
  await user.type('seed', 'newer');
  await user.savedScene();
  for (const name of [/^jade/, /^mine.yaml/]) {
    await user.page.evaluate(() => history.back());
    await user.sees('scene-name', name, 'textContent');
  }
  assert.match(await user.savedScene(), /newer/);
}

export async function aRefusalKeepsTheTextAndEndsWithUndo(user) {
  await user.go('#volume.depth=deep&seed=good&nonsense=1&volume.smoothing=0.5&frame=0');
  await user.sees('problems', /without volume.depth, nonsense/, 'innerText');
  assert.match(await user.seesWhatIsSaved(), /good[^]*smoothing: 0.5/);
  await user.type('film.exposure', 'bright');
  await eventually(async () => assert.ok(await user.canSee('.row .refusal:not([hidden])')));
  assert.equal(await user.textOf('film.exposure'), 'bright');
  await user.press('Undo');
  await eventually(async () => assert.equal(await user.textOf('film.exposure'), '1'));
  assert.doesNotMatch(await user.rowText('film.exposure'), /expected/);
  await user.type('camera.position', '[0, 0, 0.5]');
  await eventually(async () => assert.match(await user.rowText('camera.position'), /inside/));
  assert.doesNotMatch(await user.savedScene(), /position/);
}
