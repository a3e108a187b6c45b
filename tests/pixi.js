// Plays sprite sheets with PixiJS in Chromium, by the example in the docs, and compares every frame that it shows with
// Marbler's own. usage: node pixi.js MARBLER
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch, serveFolder } from './support/browser.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'marbler-pixi-'));
const marbler = (...args) => execFileSync(resolve(process.argv[2]), args, { cwd: root, stdio: 'pipe' });
const [, example] = readFileSync(join(here, '../docs/outputs.md'), 'utf8').match(/```js\n(.*?)```/s);

const [WIDTH, HEIGHT, FRAMES, FPS] = [48, 32, 14, 10];
const SCENE = ['--size', `${WIDTH}x${HEIGHT}`, '--frames', `0-${FRAMES - 1}`, '--set', `animation.fps=${FPS}`, '--set', 'marble.spin=90'];
const SPLIT = ['--max-sheet', '110']; // which holds six frames

/** The command that writes each atlas, how many sheets it has, and the animation to play with the flags for its frames. */
const CASES = [
  { atlas: 'ball.json', command: ['render'], sheets: 1, animation: 'ball' },
  { atlas: 'split/ball.json', command: ['render', ...SPLIT], sheets: 3, animation: 'ball' },
  { atlas: 'ball@2x.json', command: ['render', ...SPLIT], sheets: 3, animation: 'ball@2x', scale: 2 },
  { atlas: 'states.json', command: ['sweep', '--vary', 'volume.color_b=red,teal', ...SPLIT], sheets: 5, animation: 'teal', flags: ['--set', 'volume.color_b=teal'] },
];

/** Runs in the page. It steps the sprite's clock once round the animation, and gives a PNG of each frame. */
async function watch(width, height, scale, frames, fps) {
  const { autoDetectRenderer } = await import('pixi.js');
  const { ball, sheet } = await import('/example.js');
  const renderer = await autoDetectRenderer({ width: width / scale, height: height / scale, resolution: scale, preference: 'webgl' });
  const wasPlaying = ball.playing, pictures = [];
  ball.autoUpdate = false;
  ball.gotoAndPlay(0);
  ball.update({ deltaTime: 30 / fps }); // to the middle of the first frame, in sixtieths of a second
  for (let frame = 0; frame < frames; frame++) {
    renderer.render(ball);
    pictures.push(renderer.canvas.toDataURL().split(',')[1]);
    ball.update({ deltaTime: 60 / fps });
  }
  return { pictures, wasPlaying, frameAfterwards: ball.currentFrame, sheets: 1 + sheet.linkedSheets.length };
}

async function check(browser, address, { atlas, command, sheets, animation, scale = 1, flags = [] }) {
  marbler(...command, ...SCENE, '-o', atlas);
  marbler('render', ...SCENE, ...flags, '-o', `${atlas}-frames/ours-#.png`);
  const code = example.replace('ball.json', atlas).replace('animations.ball', `animations['${animation}']`);
  writeFileSync(join(root, 'example.js'), `${code}export { ball, sheet };`);

  const page = await browser.newPage();
  await page.setCacheEnabled(false);
  await page.goto(address);
  const { pictures, ...seen } = await page.evaluate(watch, WIDTH, HEIGHT, scale, FRAMES, FPS);
  await page.close();
  assert.deepEqual(seen, { wasPlaying: true, frameAfterwards: 0, sheets });
  assert.equal(new Set(pictures).size, FRAMES);
  pictures.forEach((picture, frame) => {
    writeFileSync(join(root, `${atlas}-frames/pixi-${frame}.png`), picture, 'base64');
    marbler('diff', `${atlas}-frames/ours-${frame}.png`, `${atlas}-frames/pixi-${frame}.png`, '--max-error', '1');
  });
}

symlinkSync(join(here, 'node_modules/pixi.js/dist/pixi.mjs'), join(root, 'pixi.mjs'));
writeFileSync(join(root, 'index.html'), '<!doctype html><script type="importmap">{"imports": {"pixi.js": "/pixi.mjs"}}</script>');
const server = await serveFolder(root);
const browser = await launch('chromium');
for (const each of CASES) {
  try {
    await check(browser, `http://127.0.0.1:${server.address().port}/index.html`, each);
    console.log(`ok   ${each.atlas}`);
  } catch (error) {
    console.log(`FAIL ${each.atlas}: ${error.message}`);
    process.exitCode = 1;
  }
}
await browser.close();
server.close();
if (process.exitCode) console.log(`The pictures are in ${root}`);
else rmSync(root, { recursive: true });
