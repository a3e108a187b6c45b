// A file is known by its contents, and is checked before it replaces anything.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './user.js';

const bake = (user, name, seed) => user.run('bake', 'noise2d', '--seed', seed, '--size', '32x16', '-o', name);
const ffmpeg = (user, ...args) => execFileSync('ffmpeg', ['-v', 'error', '-y', '-f', 'lavfi', '-i', ...args], { cwd: user.downloads });

function cut(user, name, as, share) {
  const bytes = readFileSync(join(user.downloads, name));
  writeFileSync(join(user.downloads, as), bytes.subarray(0, bytes.length * share));
}

export async function aFileKeepsItsNameAndComesBack(user) {
  await user.go();
  bake(user, 'logo.png', 'first');
  await user.drop(['logo.png']);
  await user.sees('maps.height', './logo.png');
  await user.drop(['logo.png'], '[data-key="floor.image"]');
  await user.sees('floor.image', './logo.png');
  bake(user, 'logo.png', 'retouched');
  await user.drop(['logo.png']);
  await user.isTold(/has replaced/);
  execSync(await user.copied('Copy command'), { cwd: user.downloads });
  execSync('mv marble.png frame.png', { cwd: user.downloads });
  user.unzip(await user.download('Save scene', 'zip'), 'twice');
  assert.deepEqual(readFileSync(join(user.downloads, 'twice/logo.png')), readFileSync(join(user.downloads, 'logo.png')));

  for (const names of [['saved.zip'], ['frame.png', 'logo.png']]) {
    await user.go();
    await user.drop(names);
    await user.seesScene('twice/marble.yaml');
    await user.sees('problems', '', 'innerText');
  }
  for (const name of ['frame.png', 'saved.zip']) {
    cut(user, name, `cut-${name}`, 0.7);
    await user.drop([`cut-${name}`]);
    await user.sees('problems', name === 'frame.png' ? /cut-frame.png is cut short/ : /archive is cut short/, 'innerText');
  }
  await user.seesScene('twice/marble.yaml');
  bake(user, 'logo.png', 'another');
  await user.drop(['frame.png', 'logo.png']);
  await user.sees('problems', /frame.png was made with other files/, 'innerText');
}

export async function aSoundDrivesAValueAndIsPlayed(user) {
  ffmpeg(user, 'sine=d=2', 'voice.wav');
  ffmpeg(user, 'color=s=16x16:d=1', '-f', 'lavfi', '-i', 'sine=d=1', 'clip.webm');
  await user.go('#frame=10');
  await user.drop(['voice.wav']);
  await user.sees('animation.audio', './voice.wav');
  await user.press('Let a sound drive volume.depth');
  await user.page.waitForSelector('.driver');
  await user.type('volume.depth to', '1.5');
  await user.sees('volume.depth', /^1\.[45]/);
  await user.drag(await user.pointIn('[id="volume.depth"]', 0.2, 0.5), 10, 0);
  await user.page.mouse.click(...await user.pointIn('[aria-label="Keyframe for volume.depth"]', 0.5, 0.5));

  cut(user, 'voice.wav', 'cut.wav', 0.5);
  cut(user, 'voice.wav', 'empty.wav', 0);
  for (const [name, complaint] of [['cut.wav', /cut short/], ['empty.wav', /empty.wav is empty/]]) {
    await user.drop([name]);
    await user.sees('problems', complaint, 'innerText');
  }
  assert.match(await user.copied('Copy command'), /depth: \{audio: "voice.wav".*from: 0.6, to: 1.5/);
  await user.drop(['clip.webm']);
  await user.sees('lanes', /Follows clip.webm/, 'innerText');
  await user.sees('soundtrack', 4, 'readyState');
  await user.press('Play');
  await user.sees('soundtrack', false, 'paused');
  await user.press('Pause');
  await user.sees('soundtrack', true, 'paused');
  await user.press('Unlink volume.depth');
  await user.sees('volume.depth', '0.6');
}

export async function aBadTableReplacesNothing(user) {
  const save = (text) => writeFileSync(join(user.downloads, 'rise.csv'), text);
  await user.go('#frame=15');
  save('time,level\n0,0.2\n1,0.9\n');
  await user.drop(['rise.csv']);
  await user.isTold(/Type \{csv: rise.csv\}/);
  await user.type('volume.depth', '{csv: rise.csv}');
  await user.sees('volume.depth', '0.55');
  save('time,lev');
  await user.drop(['rise.csv']);
  await user.sees('problems', /rise.csv/, 'innerText');
  user.unzip(await user.download('Save scene', 'zip'), 'table');
  assert.match(readFileSync(join(user.downloads, 'table/rise.csv'), 'utf8'), /0.9/);
  await user.seesScene('table/marble.yaml');
}

export async function modelsAndFontsAreDropped(user) {
  for (const name of ['cabin.obj', 'cabin.mtl']) copyFileSync(new URL(`../../scenes/samples/${name}`, import.meta.url), join(user.downloads, name));
  copyFileSync('/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf', join(user.downloads, 'own.ttf'));
  await user.go('#volume.density=0&frame=0');
  await user.drop(['cabin.obj']);
  await user.sees('problems', /cabin.mtl.*together/, 'innerText');
  await user.drop(['cabin.obj', 'cabin.mtl', 'own.ttf']);
  await user.sees('figure.model', './cabin.obj');
  await user.sees('decal.font', './own.ttf');
  user.unzip(await user.download('Save scene', 'zip'), 'model');
  await user.go();
  await user.drop(['saved.zip']);
  await user.seesScene('model/marble.yaml');
  const isHidden = (key) => user.page.$eval(`[id="${key}"]`, (input) => input.closest('.row').hidden);
  await eventually(async () => assert.deepEqual(await Promise.all(['decal.1', 'decal.1.text', 'decal.2'].map(isHidden)), [false, true, true]));
}

export async function aFrameCanBeAModelsTexture(user) {
  const model = ['brick.obj', 'brick.mtl', 'four colours.png'];
  for (const name of model.slice(0, 2)) copyFileSync(new URL(`../data/models/${name}`, import.meta.url), join(user.downloads, name));
  user.run('render', 'jade', '--size', '16', '-o', model[2]);
  await user.go('#volume.density=0&frame=0');
  await user.drop(model);
  await user.sees('figure.model', './brick.obj');
  user.unzip(await user.download('Save scene', 'zip'), 'brick');
  user.run('render', 'brick/marble.yaml', '-o', 'brick.png');
  await user.go();
  await user.drop(['brick.png', ...model]);
  await user.seesScene('brick/marble.yaml');
}
