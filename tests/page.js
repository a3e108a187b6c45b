// The preview's page, as a designer uses it. usage: node page.js MARBLER
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { openPreview } from './support/browser.js';

const marbler = resolve(process.argv[2]);
const cwd = mkdtempSync(join(tmpdir(), 'marbler-page-'));
const run = (...args) => execFileSync(marbler, args, { cwd });
const saveScene = (text) => writeFileSync(join(cwd, 'mine.yaml'), text);

saveScene('film: {size: 512}\nvolume: {color_b: teal}\n');
const { page, errors, close } = await openPreview(marbler, ['mine.yaml'], cwd);
const picture = () => page.evaluate(() => document.querySelector('canvas').toDataURL());
const control = (key) => page.locator(`[id="${key}"]`);

async function eventually(check) {
  for (let tries = 150; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await page.waitForTimeout(200);
    }
  }
}

async function download(button, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: button }).click()]);
  await file.saveAs(join(cwd, name));
}

/** The canvas comes to show the very pixels that the downloaded scene renders. */
async function showsItsScene() {
  await download('Save scene', 'saved.yaml');
  run('render', 'saved.yaml', '--size', '512', '--frames', await page.inputValue('#time'), '-o', 'expected.png');
  await eventually(async () => {
    writeFileSync(join(cwd, 'shown.png'), Buffer.from((await picture()).split(',')[1], 'base64'));
    run('diff', 'shown.png', 'expected.png', '--max-error', '0');
  });
  return readFileSync(join(cwd, 'saved.yaml'), 'utf8');
}

async function changesPicture(action) {
  const before = await picture();
  await action();
  await eventually(async () => assert.notEqual(await picture(), before));
  return showsItsScene();
}

const playing = await picture();
await eventually(async () => assert.notEqual(await picture(), playing));
await page.locator('#time').fill('40');
await showsItsScene();

assert.equal(await changesPicture(() => control('volume.depth').fill('0.9')),
  'version: 1\nvolume:\n  depth: 0.9\n  color_b: "#008080"\nfilm:\n  size: [512, 512]\n');
assert.match(await changesPicture(() => control('volume.iterations').press('ArrowLeft')), /iterations: 47/);
assert.match(await changesPicture(() => page.locator('canvas').press('+')), /position: \[0, 0, 1.9\]/);
assert.match(await changesPicture(async () => {
  await page.locator('canvas').hover();
  await page.mouse.down();
  await page.mouse.move(300, 300, { steps: 4 });
  await page.mouse.up();
}), /position: \[[1-9]|position: \[0\./);
await changesPicture(() => page.getByRole('button', { name: 'Shuffle seed' }).click());
await changesPicture(async () => {
  await control('seed').fill('<img src=x> \'$(touch x)"');
  await control('seed').press('Enter');
});

await download('Save PNG', 'frame.png');
await page.getByRole('button', { name: 'Copy command' }).click();
await page.locator('#notice', { hasText: '<img src=x>' }).waitFor();
execSync(await page.evaluate(() => navigator.clipboard.readText()), { cwd, env: { PATH: dirname(marbler) } });
for (const name of ['frame.png', 'marble.png']) run('diff', name, 'expected.png', '--max-error', '0');

run('bake', 'noise2d', '--size', '64x32', '-o', 'my map.png');
assert.match(await changesPicture(() => page.evaluate((bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], 'my map.png'));
  document.querySelector('[data-key="maps.height"]').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}, [...readFileSync(join(cwd, 'my map.png'))])), /height: "my map.png"/);

const good = await picture();
saveScene('volume: {<b>: 1}\n');
await page.locator('#problem', { hasText: "mine.yaml:1: unknown key 'volume.<b>'" }).waitFor();
await page.waitForTimeout(600);
await eventually(async () => assert.equal(await picture(), good));
await changesPicture(async () => saveScene('volume: {depth: 0.3}\n'));
assert.equal(await control('volume.depth').inputValue(), '0.3');
assert.ok(await page.locator('#problem').isHidden());

assert.match(await changesPicture(() => page.getByRole('button', { name: 'earth', exact: true }).click()), /height: earth/);
assert.match(await changesPicture(() => page.getByRole('button', { name: 'served' }).click()), /iterations: 47/);

// Paused, it asks for no pictures.
const asked = [];
page.on('request', (request) => asked.push(request.url()));
await page.waitForTimeout(1000);
assert.deepEqual(asked.filter((url) => !url.endsWith('revision.json')), []);

await page.setViewportSize({ width: 360, height: 700 });
assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
assert.deepEqual(errors, []);
await close();
rmSync(cwd, { recursive: true });
