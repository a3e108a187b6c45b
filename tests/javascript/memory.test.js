// The package holds steady memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Renderer, render } from 'marbler';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The exports of each instance that the package makes. */
const instances = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    instances.push(new WeakRef(this.exports));
  }
};

/** What C's malloc() has handed out. That is the eighth of the ten words in a struct mallinfo. */
function allocatedIn({ malloc, free, mallinfo, memory }) {
  const info = malloc(40);
  mallinfo(info);
  const bytes = new Uint32Array(memory.buffer, info, 10)[7];
  free(info);
  return bytes;
}

/** The bytes that the living instances have allocated, the size of their memories, and JavaScript's heap. */
async function measure() {
  await nextTurn(); // A WeakRef holds its target until the end of the turn in which it was used.
  collectGarbage();
  const living = instances.flatMap((instance) => instance.deref() ?? []);
  const sum = (bytesOf) => living.reduce((total, each) => total + bytesOf(each), 0);
  return { allocated: sum(allocatedIn), reserved: sum(({ memory }) => memory.buffer.byteLength), heap: process.memoryUsage().heapUsed };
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
    await render('avatar', QUICK);
    renderer.load('avatar', QUICK); // A scene that is updated holds up to 64 old sets of keyframes.
    renderer.render(0);
    return measure();
  }
  const early = await renderSome(0, 2000);
  const late = await renderSome(2000, 10000);
  // Both runs end on the same scenes, so a leak of one byte a render would show. The gaps between blocks vary a little.
  for (const [what, most] of Object.entries({ allocated: 8000, reserved: 2 ** 20, heap: 2 ** 20 })) {
    assert.ok(early[what] > 0 && late[what] - early[what] < most, `${what} grew from ${early[what]} to ${late[what]} bytes`);
  }
});

test("a renderer's memory goes with it", async () => {
  const before = await measure();
  for (let i = 0; i < 10; i++) new Renderer('avatar', QUICK).render();
  assert.equal((await measure()).reserved, before.reserved);
});
