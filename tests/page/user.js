// What a user does on the page, and what they see there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { firstPicture, press, serve, sleep } from '../support/browser.js';

/** No test here is one of speed, and the machine may be busy with much else. */
export const PATIENCE_MS = 120e3;

export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; ) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await sleep(100);
    }
  }
}

const byId = (id) => `[id="${id}"]`;

export class User {
  /** `folder` has the served mine.yaml. Downloads land in another, which stands for the user's own. */
  constructor(facts) {
    Object.assign(this, facts);
  }

  run(...args) {
    return String(execFileSync(this.marbler, args, { cwd: this.downloads, stdio: 'pipe' }));
  }

  async startServer(port = 0) {
    this.server = await serve(this.marbler, ['mine.yaml', '--max-seconds', String(PATIENCE_MS / 1000)], this.folder, port);
  }

  saveServed(text) {
    writeFileSync(join(this.folder, 'new.yaml'), text);
    renameSync(join(this.folder, 'new.yaml'), join(this.folder, 'mine.yaml'));
  }

  /** The page rewrites its address a moment after each edit, and Firefox's driver may take that for the end of a
   * navigation. So this waits until the old document has gone. */
  async #leave(navigate) {
    const loadTime = () => this.page.evaluate(() => performance.timeOrigin);
    const old = await loadTime();
    await navigate();
    await eventually(async () => assert.notEqual(await loadTime(), old));
  }

  async #waitUntilReady() {
    await firstPicture(this.page);
    await this.sees('scene-name', /./, 'textContent');
    await this.sees('controls', 'false', 'ariaBusy');
    // A notice passes in a few seconds, which a busy machine can spend between two looks.
    await this.page.$eval('#notice', (notice) => {
      globalThis.notices = [];
      new MutationObserver(() => globalThis.notices.push(notice.textContent)).observe(notice, { childList: true });
    });
  }

  async go(fragment = '#frame=0') {
    await this.#leave(() => this.page.goto(`${this.server.address}health`));
    await this.page.evaluate(() => sessionStorage.clear());
    await this.page.goto(this.server.address + fragment);
    await this.#waitUntilReady();
  }

  async reload() {
    await this.#leave(() => this.page.reload());
    await this.#waitUntilReady();
  }

  press(name) {
    return press(this.page, name);
  }

  read(id, property = 'value') {
    return this.page.$eval(byId(id), (element, name) => element[name], property);
  }

  async sees(id, expected, property) {
    await eventually(async () => assert[expected instanceof RegExp ? 'match' : 'equal'](await this.read(id, property), expected));
  }

  /** Each notice counts once. */
  async isTold(expected) {
    await eventually(async () => assert.match(await this.page.evaluate(() => globalThis.notices.splice(0).join('\n')), expected));
  }

  rowText(key) {
    return this.page.$eval(byId(key), (element) => {
      element.closest('details')?.setAttribute('open', '');
      return element.closest('.row').innerText;
    });
  }

  /** In a key's text field, or in any other by its id. */
  async type(key, text, lastKey = 'Enter') {
    const field = await this.page.$(`[aria-label="${key}, as text"]`) ?? await this.page.$(byId(key));
    await field.evaluate((element) => {
      element.closest('details')?.setAttribute('open', '');
      element.focus();
      element.select();
    });
    await this.page.keyboard.type(text);
    if (lastKey) await this.page.keyboard.press(lastKey);
  }

  textOf(key) {
    return this.page.$eval(`[aria-label="${key}, as text"]`, ({ value }) => value);
  }

  async tap(selector) {
    await this.page.$eval(selector, (element) => element.scrollIntoView({ block: 'nearest' }));
    const point = await this.pointIn(selector, 0.5, 0.5);
    // Firefox makes no click of a tap that it is sent.
    await (this.browserName === 'firefox' ? this.page.mouse.click(...point) : this.page.touchscreen.tap(...point));
  }

  /** Whether an element's middle is on the screen, with nothing over it. */
  canSee(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  }

  /** Until the next page, answers come late, and every other one later still. */
  slowServer() {
    return this.page.evaluate(() => {
      const usual = window.fetch;
      let count = 0;
      window.fetch = async (...args) => {
        await new Promise((resolve) => { setTimeout(resolve, count++ % 2 ? 100 : 350); });
        return usual(...args);
      };
    });
  }

  /** What the server makes of the page's link, once all edits are in. */
  async state(more = {}) {
    const { hash } = new URL(await this.copied('Copy link'));
    return (await fetch(`${this.server.address}state.json?${hash.slice(1)}&${new URLSearchParams(more)}`)).json();
  }

  /** The middle of a marble, from its place in that state. */
  async pointOf({ x, y }) {
    const box = await (await this.page.$('canvas')).boundingBox();
    return [Math.round(box.x + x * box.height), Math.round(box.y + y * box.height)];
  }

  /** A point of an element, in shares of its sides. */
  async pointIn(selector, across, down) {
    const { x, y, width, height } = await (await this.page.$(selector)).boundingBox();
    return [Math.round(x + across * width), Math.round(y + down * height)];
  }

  async drag([x, y], right, down, restMs = 0) {
    const { mouse } = this.page;
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + right / 2, y + down / 2, { steps: 2 });
    await sleep(restMs);
    await mouse.move(x + right, y + down, { steps: 2 });
    await mouse.up();
  }

  /** Only Chromium lets a test drag real files in. */
  async drop(names, zone = '#drop p') {
    const files = names.map((name) => join(this.downloads, name));
    if (this.browserName === 'firefox') {
      await this.page.$eval(zone, (target, contents) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, files.map((path) => [basename(path), [...readFileSync(path)]]));
      return;
    }
    const session = await this.page.createCDPSession();
    const send = (type, [x, y]) => session.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
    await send('dragEnter', [5, 5]);
    await send('dragOver', [5, 5]);
    await this.page.waitForSelector('#drop', { visible: true });
    const point = await this.pointIn(zone, 0.5, 0.5);
    for (const type of ['dragOver', 'dragOver', 'drop']) await send(type, point);
  }

  /** It gives the new name of the file that a button has saved. */
  async download(button, ending) {
    const path = join(this.downloads, `marble.${ending}`);
    await this.press(button);
    await eventually(() => assert.ok(existsSync(path) && statSync(path).size > 0, `no ${path}`));
    renameSync(path, join(this.downloads, `saved.${ending}`));
    return `saved.${ending}`;
  }

  async savedScene() {
    return readFileSync(join(this.downloads, await this.download('Save scene', 'yaml')), 'utf8');
  }

  async copied(button) {
    await this.page.evaluate(() => { document.getElementById('notice').textContent = ''; });
    await this.press(button);
    await this.isTold(/^Copied/m);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The canvas comes to show the very pixels that a scene renders at the canvas's size. */
  async seesScene(scene) {
    await eventually(async () => {
      const [url, size] = await this.page.$eval('canvas', (canvas) => [canvas.toDataURL(), `${canvas.width}x${canvas.height}`]);
      writeFileSync(join(this.downloads, 'shown.png'), Buffer.from(url.split(',')[1], 'base64'));
      this.run('render', scene, '--size', size, '-o', 'expected.png');
      this.run('diff', 'shown.png', 'expected.png', '--max-error', '0');
    });
  }

  /** It gives the scene's text. */
  async seesWhatIsSaved() {
    const text = await this.savedScene();
    await this.seesScene('saved.yaml');
    return text;
  }

  unzip(name, folder) {
    execFileSync('unzip', ['-qo', name, '-d', folder], { cwd: this.downloads });
  }
}
