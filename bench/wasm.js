// Times the npm package beside one native AVX2 thread. bench/wasm runs it where the package is installed.
// usage: wasm.js MARBLER
import { execFileSync } from 'node:child_process';
import { Renderer, render, scenes } from 'marbler';

const [marbler] = process.argv.slice(2);
const SIZE = 256;
const FRAMES = 4;
const SEEDS = 50;
const ONE_THREAD = ['--threads', '1', '--isa', 'avx2', '--no-metadata', '--quiet'];

/** The quickest of two runs, in milliseconds. The first also lets the engine optimise. */
async function best(work) {
  let least = Infinity;
  for (let run = 0; run < 2; run++) {
    const start = performance.now();
    await work();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

const native = (...words) => best(() => execFileSync(marbler, words, { stdio: 'ignore' }));
const startUp = await native('--version');

const ratios = [];
for (const scene of scenes()) {
  try {
    const ours = await best(() => {
      const renderer = new Renderer(scene, { size: SIZE });
      for (let frame = 0; frame < FRAMES; frame++) renderer.render(frame).png();
    });
    const theirs = await native('render', scene, '--size', SIZE, '--frames', `0-${FRAMES - 1}`, ...ONE_THREAD, '-o', '-') - startUp;
    ratios.push({ scene, ratio: ours / theirs });
  } catch (error) {
    if (!/this package lacks/.test(error.message)) throw error;
  }
}
ratios.sort((a, b) => a.ratio - b.ratio);
const mean = ratios.reduce((sum, { ratio }) => sum + ratio, 0) / ratios.length;
const named = ({ scene, ratio }) => `${ratio.toFixed(1)}× for \`${scene}\``;
console.log(`| WebAssembly's time over one AVX2 thread's, to set up and code ${FRAMES} frames of ${SIZE}×${SIZE} | `
  + `${mean.toFixed(1)}× on average over ${ratios.length} scenes, from ${named(ratios[0])} to ${named(ratios.at(-1))} |`);

for (const scene of ['avatar', 'toybox']) {
  const ours = await best(async () => {
    for (let seed = 1; seed <= SEEDS; seed++) (await render(scene, { seed, size: 128 })).png();
  });
  console.log(`| \`${scene}\` at 128×128 as a PNG, with a new seed each time | ${(ours / SEEDS).toFixed(1)} ms |`);
}
