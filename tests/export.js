// Opens exports in Chromium, and compares them with Marbler's own frames. usage: node export.js MARBLER [PATTERN]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch, serveFolder } from './support/browser.js';

const [, , program, pattern = ''] = process.argv;
const here = fileURLToPath(new URL('.', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'marbler-export-'));
const marbler = (...args) => execFileSync(resolve(program), args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
const SIZE = { width: 480, height: 360 };
const FRAMES = [0, 41];
const LEAST_PSNR = { volume: 45, beauty: 33 };
const NOT_CODE = '</script><img src=x onerror="window.ran=1">`${window.ran=1}\'"\\ é';

/** Each is a built-in scene and changes to it. Between them they have every key that is carried. */
const SCENES = {
  default: ['default'],
  ramp: ['wave'],
  scratches: ['scratched'],
  layers: ['glow', 'film.bloom=0'],
  solid: ['earth', 'volume.displacement=0.1'],
  wobbling: ['jade', 'animation.loop=true', 'marble.spin=20', 'marble.tilt=30', 'marble.mirror=true', 'volume.phase=0.3', 'camera.position=[1, 1, 2]', 'film.tonemap=agx'],
  wholeTurns: ['avatar', 'animation.loop=true', 'marble.spin=-85', 'camera.orbit=93', 'volume.speed=0.26', 'background.type=color', 'film.exposure=1.6'],
  metal: ['pearl', 'surface.metalness=0.7', 'surface.roughness=0.3', 'surface.ior=2', 'volume.multiplier_b=3', 'volume.iterations=6', 'volume.blend_slices=true',
    'environment.map=sunset', 'environment.rotation=70', 'environment.brightness=0.7', 'background.type=environment', 'film.tonemap=none'],
  placed: ['lagoon', 'marble.position=[0.5, 0.2, -1]', 'marble.radius=1.4', 'camera.target=[0, 0.3, 0]', 'camera.shift=[0.1, -0.05]', 'marble.turn=50'],
  fromAbove: ['ember', 'camera.position=[0, 2.5, 0]', 'animation.loop=true'],
  pictures: ['default', `seed=${NOT_CODE}`, 'volume.image=a`b${c}".png', 'volume.color_a=navy', 'background.type=image', 'background.image=a`b${c}".png'],
  solidPicture: ['earth', 'volume.displacement=0', 'volume.image=a`b${c}".png'],
};

const server = await serveFolder(root);

const browser = await launch('chromium');
const page = await browser.newPage();
const complaints = [];
page.on('pageerror', (error) => complaints.push(error.message));
page.on('console', (message) => /error|THREE/.test(message.type() + message.text()) && complaints.push(message.text()));
await page.setViewport(SIZE);

function exportAs(folder, args) {
  marbler('export', ...args, '-o', folder);
  symlinkSync(join(here, 'node_modules'), join(root, folder, 'node_modules'));
}

async function open(address) {
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  await page.waitForSelector('canvas');
}

async function compare(name, pass) {
  const [scene, ...changes] = SCENES[name], folder = `${name}-${pass}`, found = [];
  if (pass === 'volume') changes.push('film.samples=1'); // as the page has
  const args = [scene, '--size', `${SIZE.width}x${SIZE.height}`, '--pass', pass, ...changes.flatMap((change) => ['--set', change])];
  exportAs(folder, args);
  marbler('render', ...args, '--frames', FRAMES.join(), '-o', `${folder}/ours-#.png`);
  for (const frame of FRAMES) {
    await open(`${folder}/index.html?seconds=${frame / 30}`);
    await page.screenshot({ path: join(root, folder, `three-${frame}.png`) });
    found.push(JSON.parse(marbler('diff', '--json', `${folder}/ours-${frame}.png`, `${folder}/three-${frame}.png`)).psnr_db ?? Infinity);
  }
  const figures = `${found.map((psnr) => psnr.toFixed(1)).join(' and ')} dB`;
  assert.ok(Math.min(...found) >= LEAST_PSNR[pass], figures);
  return figures;
}

async function aSeedStaysText() {
  exportAs('seed', ['--seed', NOT_CODE]);
  await open('seed/index.html?seconds=0');
  assert.deepEqual(await page.evaluate(() => [/^Marble: marbler-seed:\w+$/.test(document.title), document.images.length, 'ran' in window]), [true, 0, false]);
}

async function thePageMoves() {
  exportAs('moving', ['--set', 'volume.iterations=4']);
  await open('moving/index.html');
  assert.notDeepEqual(await page.screenshot(), await page.screenshot());
}

/** The module of the docs, in a page of someone's own, with and without the renderer's tone map. */
async function theMaterialSuitsAnotherPage() {
  const [, example] = readFileSync(join(here, '../docs/three.md'), 'utf8').match(/```js\n(.*?)```/s);
  exportAs('jade-live', ['jade', '--set', 'film.dither=false']);
  const head = readFileSync(join(root, 'jade-live/index.html'), 'utf8').split('<script type="module"')[0].replaceAll('./node_modules', './jade-live/node_modules');
  for (const [name, options] of [['own', ''], ['theirs', '{ ownToneMap: false, folder: "jade-live" }']]) {
    const code = example.replace('loadMarble()', `loadMarble(${options})`).replace('renderer.setAnimationLoop(', 'renderer.toneMapping = THREE.ACESFilmicToneMapping; ((draw) => draw(500))(');
    writeFileSync(join(root, `${name}.html`), `${head}<body><script type="module">${code}</script>`);
    await open(`${name}.html`);
    await page.screenshot({ path: join(root, `${name}.png`) });
  }
  marbler('diff', 'own.png', 'theirs.png', '--max-error', '1');
  await page.evaluate(() => document.body.replaceChildren(Object.assign(document.createElement('div'), { style: 'width: 400px; height: 400px; background: black' })));
  await page.screenshot({ path: join(root, 'empty.png') });
  assert.throws(() => marbler('diff', 'own.png', 'empty.png', '--threshold', '30'), { status: 1 });
}

function itIsTheSameThreeJs() {
  const read = (path) => JSON.parse(readFileSync(join(here, path)));
  assert.equal(read('node_modules/three/package.json').version, read('../src/export/three/package.json').dependencies.three);
}

copyFileSync(join(here, '../scenes/pictures/handful.jpg'), join(root, 'a`b${c}".png'));
const TESTS = [
  ...Object.keys(SCENES).flatMap((name) => Object.keys(LEAST_PSNR).map((pass) => [`${name} ${pass}`, () => compare(name, pass)])),
  ...Object.entries({ aSeedStaysText, thePageMoves, theMaterialSuitsAnotherPage, itIsTheSameThreeJs }),
];
for (const [name, test] of TESTS.filter(([own]) => own.match(pattern))) {
  try {
    const remark = await test();
    assert.deepEqual(complaints, []);
    console.log(`ok   ${name} ${remark ?? ''}`);
  } catch (error) {
    console.log(`FAIL ${name}: ${error.message}`, complaints.splice(0));
    process.exitCode = 1;
  }
}
await browser.close();
server.close();
if (process.exitCode) console.log(`The pictures are in ${root}`);
else rmSync(root, { recursive: true });
