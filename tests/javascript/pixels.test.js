// The package draws exactly what the program does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { render, revision, scenes, version } from 'marbler';
import { assertSamePixels, nativePicture, program } from './program.js';

/** The built-in scenes that have lettering, which the package leaves out. */
const LETTERED = ['pool', 'monogram', 'break'];

function same(scene, keys) {
  // With 16 bits, a difference shows even if it is too small to move an 8-bit code.
  const all = { 'film.bit_depth': 16, ...keys };
  test(`${scene} ${JSON.stringify(keys)}`, async () => assertSamePixels(await render(scene, all), nativePicture(scene, all)));
}

test('it is the same build, with the same scenes', () => {
  assert.match(String(program('--version')), new RegExp(`${version()}[^]*${revision()}`));
  assert.deepEqual(scenes(), String(program('scenes')).match(/^\S+/gm));
});

for (const scene of scenes()) {
  if (LETTERED.includes(scene)) {
    test(`${scene} says what it lacks`, () => assert.rejects(render(scene, { size: 32 }), /lacks .*FreeType/));
  } else {
    same(scene, { 'film.size': '160x120', frame: 17 });
  }
}
for (const scene of ['default', 'nebula', 'cats-eye', 'potion', 'handful']) {
  for (const quality of ['draft', 'exact']) same(scene, { 'film.size': '32x24', 'film.quality': quality, frame: 5 });
}
for (const pass of ['reflection', 'interior', 'floor', 'shadow', 'glow', 'background', 'mask', 'depth', 'normal', 'volume']) {
  same('lantern', { 'film.size': '32x24', 'film.pass': pass });
}
// A simulation would magnify the least difference in its arithmetic.
for (const scene of ['drop', 'heap']) same(scene, { 'film.size': '64x48', frame: 110 });
// Spokes, the lattice and the coarse look are used only in larger pictures.
for (const scene of ['default', 'nebula', 'cats-eye']) same(scene, { 'film.size': '320x256' });
for (const scene of ['ink', 'bubbles']) same(scene, { 'film.size': '160x704', 'camera.fov_fit': 0 });
for (const seed of ['alice', 'Zoë K', '李 🎱', 'someone@example.com', '#1: [a], "b"', ...Array(20).keys()]) {
  for (const scene of ['avatar', 'toybox']) same(scene, { 'film.size': 64, seed });
}
