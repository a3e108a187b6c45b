// The page, as a designer uses it, in two browsers at once. usage: node page.js MARBLER [PATTERN [PART]]
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as controls from './page/controls.js';
import { dimmingAgreesWithThePixels } from './page/dimming.js';
import * as files from './page/files.js';
import * as marbles from './page/marbles.js';
import * as nothingLost from './page/nothing_lost.js';
import * as ordering from './page/ordering.js';
import * as screens from './page/screens.js';
import { PATIENCE_MS, User } from './page/user.js';
import * as waysOut from './page/ways_out.js';
import { launch, serve } from './support/browser.js';

const [, script, marbler, pattern = '', part] = process.argv;
const TESTS = Object.entries({ ...waysOut, ...nothingLost, ...ordering, ...files, ...marbles, ...controls, ...screens });
const SCENE = 'film: {size: [90, 60]}\nvolume: {color_b: teal}\n';

async function testIn(browserName) {
  const tests = TESTS.filter(([own]) => `${browserName} ${own}`.match(pattern));
  if (tests.length === 0) return;
  const root = mkdtempSync(join(tmpdir(), 'marbler-page-'));
  const [folder, downloads] = ['served', 'downloads'].map((name) => mkdirSync(join(root, name), { recursive: true }));
  const browser = await launch(browserName, downloads);
  const user = new User({ marbler: resolve(marbler), browserName, folder, downloads, page: await browser.newPage() });
  user.page.setDefaultTimeout(PATIENCE_MS);
  user.saveServed(SCENE);
  await user.startServer();
  if (browserName === 'chromium') await browser.defaultBrowserContext().overridePermissions(user.server.address, ['clipboard-read', 'clipboard-sanitized-write']);
  const errors = [];
  user.page.on('pageerror', (error) => errors.push(error));
  for (const [name, test] of tests) {
    try {
      user.saveServed(SCENE);
      await test(user);
      assert.deepEqual(errors.splice(0), []);
      console.log(`ok   ${browserName} ${name}`);
    } catch (error) {
      console.log(`FAIL ${browserName} ${name}`, error.stack, await user.read('problems', 'innerText'));
      process.exitCode = 1;
    }
  }
  await browser.close();
  await user.server.stop();
  rmSync(root, { recursive: true });
}

async function testDimming() {
  if (!dimmingAgreesWithThePixels.name.match(pattern)) return;
  const server = await serve(resolve(marbler), ['--threads', '1', '--max-seconds', '600'], tmpdir());
  await dimmingAgreesWithThePixels(server.address).then(() => console.log(`ok   ${dimmingAgreesWithThePixels.name}`), (error) => {
    console.log(`FAIL ${dimmingAgreesWithThePixels.name}`, error.actual?.join?.('\n') ?? error);
    process.exitCode = 1;
  });
  await server.stop();
}

// Each part has a process of its own, or one that waits for a program would hold up the others in mid-gesture.
const PARTS = { chromium: testIn, firefox: testIn, dimming: testDimming };
if (part) await PARTS[part](part);
for (const name of part ? [] : Object.keys(PARTS)) {
  fork(script, [marbler, pattern, name]).on('exit', (code) => { if (code !== 0) process.exitCode = 1; });
}
