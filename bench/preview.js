// Prints the preview's rows of docs/performance.md, and saves its picture for docs/preview.md.
// usage: node preview.js MARBLER SCREENSHOT
import { readFileSync } from 'node:fs';
import { firstPicture, launch, press, serve, sleep } from '../tests/support/browser.js';

const server = await serve(process.argv[2], ['wave'], '.');
const { address } = server;
const browser = await launch('chromium');
const page = await browser.newPage();
await page.goto(address);
await firstPicture(page);
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

await sleep(2500);
await page.screenshot({ path: process.argv[3], quality: 85 });
await press(page, 'Scenes…');
await press(page, 'default');

// Counts what reaches the canvas.
await page.evaluate(() => {
  const context = document.querySelector('canvas').getContext('bitmaprenderer');
  const draw = context.transferFromImageBitmap.bind(context);
  const read = Response.prototype.blob;
  const urls = new WeakMap();
  const decode = globalThis.createImageBitmap;
  globalThis.drawn = [];
  const tag = (thing, url) => urls.set(thing, url) && thing;
  Response.prototype.blob = async function blob() { return tag(await read.call(this), this.url); };
  globalThis.createImageBitmap = async (file) => tag(await decode(file), urls.get(file));
  context.transferFromImageBitmap = (picture) => {
    draw(picture);
    globalThis.drawn.push({ url: urls.get(picture) ?? '', time: performance.now() });
  };
});
await sleep(6000);
const rate = await page.evaluate(() => globalThis.drawn.filter(({ time }) => time > performance.now() - 4000).length / 4);
console.log(`| Playing a 30 fps scene | ${rate.toFixed(0)} fps |`);

const SLIDERS = [['volume.iterations', 30, 3], ['volume.depth', 0.5, 0.02], ['volume.displacement', 0.06, 0.01],
  ['volume.multiplier_b', 0.8, 0.05], ['maps.height.warp', 1, 0.1], ['surface.roughness', 0.12, 0.02],
  ['film.exposure', 0.8, 0.05, 'handful'], ['surface.ior', 1.3, 0.03, 'handful'], ['environment.rotation', 30, 5, 'handful']];
for (const [key, from, step, scene] of SLIDERS) {
  if (scene) {
    await press(page, 'Scenes…');
    await press(page, scene);
    await sleep(4000);
  }
  const delays = [];
  for (let i = 0; i < 9; i++) {
    await sleep(700 + 13 * i);
    delays.push(await page.evaluate(async ([id, value]) => {
      const slider = document.getElementById(id);
      const start = performance.now();
      slider.value = value;
      slider.dispatchEvent(new Event('input'));
      const shown = () => globalThis.drawn.find(({ url, time }) => time > start && url.includes(`${id}=${slider.value}&`));
      while (!shown()) await new Promise((resolve) => { setTimeout(resolve, 10); });
      return shown().time - start;
    }, [key, from + i * step]));
  }
  console.log(`| From moving \`${key}\`${scene ? ` in \`${scene}\`` : ''} to its picture | ${median(delays).toFixed(0)} ms, at worst ${Math.max(...delays).toFixed(0)} |`);
  await press(page, 'Reset all');
}
await page.goto('about:blank');

const memory = [];
for (let i = 1; i <= 10000; i++) {
  const query = `scene=default&size=${32 + (i >> 7) % 5 * 8}&seed=${i >> 6}&volume.depth=${i % 11 ? i % 7 / 7 : 'wrong'}&frame=${i}`;
  await (await fetch(`${address}render.png?${query}`)).arrayBuffer();
  if (i === 1000 || i === 10000) memory.push(readFileSync(`/proc/${server.pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] / 1024);
}
console.log(`| Memory after 1,000 and 10,000 requests | ${memory.map(Math.round).join(' and ')} MiB |`);
await browser.close();
await server.stop();
