// The package's functions, as a program in Node uses them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { MarblerError, Renderer, params, render } from 'marbler';
import { assertSamePixels, decode, nativePicture, program } from './program.js';

const SMALL = { 'film.size': '40x30' };

test('data is RGBA, whatever the film holds', async () => {
  for (const [scene, keys, channels] of [['avatar', {}, [0, 1, 2, 3]], ['jade', {}, [0, 1, 2]], ['jade', { 'film.pass': 'mask' }, [0, 0, 0]]]) {
    for (const bits of [8, 16]) {
      const all = { ...SMALL, ...keys, 'film.bit_depth': bits };
      const native = nativePicture(scene, all);
      const code = (at) => (native.bits === 8 ? native.samples[at] : Math.round(native.samples.readUInt16BE(2 * at) / 257));
      const wanted = Uint8ClampedArray.from({ length: 40 * 30 * 4 }, (_, i) => (
        i % 4 < channels.length ? code((i >> 2) * native.channels + channels[i % 4]) : 255));
      assert.deepEqual({ ...await render(scene, all) }, { width: 40, height: 30, data: wanted });
    }
  }
});

test('a scene is a name, text or keys', async () => {
  const wanted = nativePicture('default', { ...SMALL, 'volume.depth': 0.4, 'volume.color_b': '#30a0ff', 'marble.spin': '{0: 0, 2: 90}', frame: 9 });
  const keys = { volume: { depth: 0.4, color_b: '#30a0ff' }, 'marble.spin': { 0: 0, 2: 90 }, size: [40, 30], seed: undefined };
  assertSamePixels(await render('default', { ...keys, frame: 9 }), wanted);
  assertSamePixels(await render(keys, { 'animation.still': 9 }), wanted);
  assertSamePixels(await render(String(new Renderer(keys)), { frame: 9 }), wanted);
});

test('text in a nested value stays text', () => {
  const seed = '"}, \\ \u0085\u2028 🎱';
  assert.equal(new Renderer({ marbles: [{ seed }], size: 8 }).get('marbles.0.seed'), new Renderer({ seed, size: 8 }).get('seed'));
});

test('text comes back whole', () => {
  assert.equal(new Renderer({ seed: '\ufeffalice', size: 8 }).get('seed'), '\ufeffalice');
});

test('a renderer follows its changes, and survives a mistake', () => {
  const renderer = new Renderer('lagoon', SMALL);
  const first = renderer.render(3);
  renderer.update({ seed: 'bob', animation: { duration: 2, fps: 10 } });
  assert.equal(renderer.frameCount, 20);
  assert.throws(() => renderer.update({ seed: 'carol', 'maps.height': 'missing.png' }), MarblerError);
  assertSamePixels(renderer.render(7), nativePicture('lagoon', { ...SMALL, seed: 'bob', 'animation.fps': 10, 'animation.duration': 2, frame: 7 }));
  assertSamePixels(first, nativePicture('lagoon', { ...SMALL, frame: 3 }));
  assert.deepEqual(renderer.warnings, []);
  renderer.update({ 'vanes.count': 3 });
  assert.match(renderer.warnings.join(), /vanes/);
});

test('an image goes in as an array', async () => {
  const logo = await render('avatar', { size: 32 });
  writeFileSync('logo.png', logo.png());
  const wanted = nativePicture('inlay', { ...SMALL, 'inlay.image': 'logo.png' });
  assertSamePixels(await render('inlay', { ...SMALL, 'inlay.image': logo }), wanted);
  const offset = new Uint16Array([0, ...logo.data].map((code) => 257 * code)).subarray(1);
  assertSamePixels(await render('inlay', { ...SMALL, inlay: { image: { data: offset, width: 32, height: 32 } } }), wanted);
});

test('a grid goes in as an array', async () => {
  const data = Float32Array.from({ length: 4 * 5 * 6 }, (_, i) => (i % 7) / 7);
  const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (4, 5, 6), }".padEnd(117);
  writeFileSync('grid.npy', Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, 'latin1'), Buffer.from(data.buffer)]));
  const wanted = nativePicture('ink', { ...SMALL, 'smoke.grid': 'grid.npy' });
  for (const samples of [data, Float64Array.from(data)]) {
    assertSamePixels(await render('ink', { ...SMALL, 'smoke.grid': { data: samples, shape: [4, 5, 6] } }), wanted);
  }
});

test("a mistake has the program's message", async () => {
  for (const [scene, keys] of [['jaed', {}], ['jade', { 'volume.dept': 1 }], ['jade', { 'volume.depth': 99 }], ['jade', { 'volume.color_b': 'blu' }]]) {
    const error = await render(scene, keys).catch((thrown) => thrown);
    assert.ok(error instanceof MarblerError && error.code === 'BAD_INPUT');
    assert.throws(() => nativePicture(scene, keys), ({ stderr }) => String(stderr) === `marbler: ${error.message}\n`);
  }
});

test('what JavaScript alone can get wrong is refused', async () => {
  for (const [keys, message] of [
    [{ 'maps.height': 'logo.png' }, /reads no files/],
    [{ 'volume.depth': { csv: 'table.csv' } }, /reads no files/],
    [{ 'volume.depth': { audio: 'voice.wav', from: 0, to: 1 } }, /reads no files/],
    [{ 'maps.height': { data: new Uint8Array(7), width: 2, height: 2 } }, /7 samples do not make an image of 2x2/],
    [{ 'maps.height': { data: new Int32Array(4), width: 2, height: 2 } }, /not Int32Array/],
    [{ 'smoke.grid': { data: new Uint8Array(8), shape: [2, 4] } }, /do not make a grid/],
    [{ seed: null }, /seed: .* type Null/],
    [{ seed: 'a\0b' }, /null character/],
    [{ 'volume.depth': NaN }, /volume.depth/],
    [{ frame: 1.5 }, /whole number/],
    [{ frame: '3' }, /frame: .* type String/],
    [{ frame: 3n }, /frame: .* type BigInt/],
    [{ frame: -1 }, /frame/],
    ['alice', /an object of keys/],
  ]) await assert.rejects(render('avatar', keys), { name: 'MarblerError', message });
  await assert.rejects(render('mine.yaml'), /pass a scene as its text/);
});

test('running out of memory is an error, and not the end', async () => {
  await assert.rejects(render('avatar', { size: 16384, bit_depth: 16 }), { code: 'NO_MEMORY' });
  assertSamePixels(await render('avatar', SMALL), nativePicture('avatar', SMALL));
});

test("the keys are the library's", () => {
  const listed = String(program('params')).match(/^[a-z]\S*/gm);
  // The program spells out the keys of only the first lamp and the first decal.
  const isRepeat = (key) => /\.[1-9]\./.test(key);
  assert.deepEqual(Object.keys(params()).filter((key) => !isRepeat(key)), listed);
  assert.deepEqual(params()['film.quality'].choices, ['draft', 'normal', 'exact']);
  assert.equal(params()['volume.depth'].max, 2);
});

test('it works in a worker thread', async () => {
  writeFileSync('worker.js', `import { parentPort } from 'node:worker_threads';
    import { render } from 'marbler';
    parentPort.postMessage((await render('toybox', { size: 32 })).png());`);
  const [png] = await once(new Worker('./worker.js'), 'message');
  assert.deepEqual(decode(png), nativePicture('toybox', { 'film.size': 32 }));
});

test('the examples in the docs run', () => {
  const examples = ['README.md', 'docs/javascript.md'].flatMap((page) => (
    [...readFileSync(`${process.env.CHECKOUT}/${page}`, 'utf8').matchAll(/^```js\n([^]*?)^```/gm)]));
  assert.ok(examples.length > 3);
  for (const [, code] of examples) execFileSync(process.execPath, ['--input-type=module'], { input: code });
});
