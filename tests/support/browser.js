// What the tests that need a browser share. They start `marbler serve` or serve a folder of files, and drive
// Debian's Chromium or Firefox with Puppeteer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';

export const sleep = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });

export async function serve(marbler, args, cwd, port = 0) {
  const server = spawn(marbler, ['serve', '--port', port, ...args], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [line] = await once(server.stdout, 'data');
  const stop = () => server.kill() && once(server, 'exit');
  return { address: String(line).trim().split(' ').pop(), pid: server.pid, stop };
}

const TYPES = { html: 'text/html', js: 'text/javascript', mjs: 'text/javascript' };

/** Serves a folder's files to this machine alone, on a free port. */
export async function serveFolder(root) {
  const server = createServer((request, reply) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    readFile(join(root, pathname)).then(
      (bytes) => reply.setHeader('Content-Type', TYPES[pathname.split('.').pop()] ?? 'application/octet-stream').end(bytes),
      () => reply.writeHead(404).end());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** Puppeteer's options for each browser. Both are told to use no proxy. */
const OPTIONS = {
  chromium: (downloads) => ({
    executablePath: '/usr/bin/chromium',
    args: ['--no-sandbox', '--disable-gpu', '--enable-unsafe-swiftshader', '--disable-quic', '--disable-component-update', '--no-proxy-server'],
    downloadBehavior: { policy: 'allow', downloadPath: downloads },
  }),
  firefox: (downloads) => ({
    browser: 'firefox',
    executablePath: '/usr/bin/firefox-esr',
    extraPrefsFirefox: {
      'browser.download.dir': downloads,
      'browser.download.folderList': 2,
      'browser.download.alwaysOpenPanel': false,
      'dom.events.testing.asyncClipboard': true,
      'network.proxy.type': 0,
    },
  }),
};

export const launch = (name, downloads = '.') => puppeteer.launch({ ...OPTIONS[name](downloads), defaultViewport: { width: 1360, height: 820 } });

export const firstPicture = (page) => page.waitForFunction(() => document.getElementById('readout')?.value);

/** Clicks, with the pointer, the last visible button whose text or accessible name is `name`. */
export async function press(page, name) {
  const button = await page.waitForFunction((wanted) => [...document.querySelectorAll('button, summary')].findLast((each) => (
    each.checkVisibility() && [each.ariaLabel, each.firstChild?.data, each.lastChild?.data].includes(wanted))), {}, name);
  await button.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await button.click();
}
