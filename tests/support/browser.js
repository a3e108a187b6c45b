// Starts `marbler serve`, and opens its page in Debian's Chromium or Firefox.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import puppeteer from 'puppeteer-core';

export const sleep = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });

export async function serve(marbler, args, cwd, port = 0) {
  const server = spawn(marbler, ['serve', '--port', port, ...args], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [line] = await once(server.stdout, 'data');
  const stop = () => server.kill() && once(server, 'exit');
  return { address: String(line).trim().split(' ').pop(), pid: server.pid, stop };
}

/** Neither browser goes beyond this machine. */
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

/** By the pointer, on a button that shows and has that text or name. */
export async function press(page, name) {
  const button = await page.waitForFunction((wanted) => [...document.querySelectorAll('button, summary')].findLast((each) => (
    each.checkVisibility() && [each.ariaLabel, each.firstChild?.data, each.lastChild?.data].includes(wanted))), {}, name);
  await button.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await button.click();
}
