// The package in Chromium and Firefox: on a page, in a worker, and as the example that is opened from a disk.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { decode, nativePicture } from './program.js';

const { launch, serveFolder } = await import(`${process.env.CHECKOUT}/tests/support/browser.js`);

writeFileSync('web-worker.js', `import { render } from './node_modules/marbler/marbler.js';
  postMessage([...(await render('earth', { size: 48 })).png()]);`);

/** Waits until the middle of the example's canvas is opaque, and is not `unlike`. */
const middleColor = (page, unlike) => page.waitForFunction((other) => {
  const { data } = document.querySelector('canvas').getContext('2d').getImageData(128, 128, 1, 1);
  return data[3] === 255 && String(data) !== other && String(data);
}, { timeout: 120000 }, unlike).then((handle) => handle.jsonValue());

for (const name of ['chromium', 'firefox']) {
  test(name, async (t) => {
    const server = await serveFolder(process.cwd());
    t.after(() => server.close());
    const browser = await launch(name);
    t.after(() => browser.close());
    const page = await browser.newPage();

    await page.goto(`http://127.0.0.1:${server.address().port}/node_modules/marbler/example.html`);
    await middleColor(page);
    const pictures = await page.evaluate(async () => [
      [...(await (await import('/node_modules/marbler/marbler.js')).render('earth', { size: 48 })).png()],
      await new Promise((resolve, reject) => {
        Object.assign(new Worker('/web-worker.js', { type: 'module' }), { onmessage: ({ data }) => resolve(data), onerror: reject });
      }),
    ]);
    for (const png of pictures) assert.deepEqual(decode(png), nativePicture('earth', { 'film.size': 48 }));

    await page.goto(pathToFileURL('dist/example.html').href);
    const first = await middleColor(page);
    assert.notEqual(await middleColor(page, first), first);
  });
}
