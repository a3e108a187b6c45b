// The package holds steady memory. A leak in C would show as WebAssembly's memory growing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Renderer, render } from 'marbler';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Notes the memory of each instance that the package makes. */
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(new WeakRef(this.exports.memory));
  }
};

async function heldBytes() {
  await nextTurn(); // A WeakRef holds its target until the end of the turn in which it was used.
  collectGarbage();
  return memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
}

const QUICK = { size: 8, samples: 1, 'maps.height.width': 32, 'maps.displacement.width': 16 };

test('10,000 renders, with arrays and mistakes among them', async () => {
  const map = { data: new Uint8Array(64 * 32), width: 64, height: 32 };
  const renderer = new Renderer('avatar', QUICK);
  async function renderSome(first, end) {
    for (let seed = first; seed < end; seed += 2) {
      (await render(seed % 20 ? 'avatar' : 'toybox', { ...QUICK, seed: seed % 20 ? seed : seed % 1000 })).png();
      map.data[seed % map.data.length]++;
      renderer.update({ seed, 'maps.height': map, 'marble.spin': { 0: 0, 1: seed % 360 } });
      renderer.render(seed);
      assert.throws(() => renderer.update({ 'volume.depth': 99 }));
    }
    return { wasm: await heldBytes(), heap: process.memoryUsage().heapUsed };
  }
  const early = await renderSome(0, 2000);
  const late = await renderSome(2000, 10000);
  assert.equal(late.wasm, early.wasm);
  assert.ok(late.heap - early.heap < 2 ** 20, `the heap grew by ${late.heap - early.heap} bytes`);
});

test("a renderer's memory goes with it", async () => {
  const before = await heldBytes();
  for (let i = 0; i < 10; i++) new Renderer('avatar', QUICK).render();
  assert.equal(await heldBytes(), before);
});
