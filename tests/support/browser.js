// Starts `marbler serve`, and opens its page in Debian's Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';

const OFFLINE = ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
  '--disable-component-update', '--disable-sync', '--no-proxy-server'];

export async function openPreview(marbler, args, cwd) {
  const server = spawn(marbler, ['serve', '--port', '0', ...args], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  process.on('exit', () => server.kill());
  const [line] = await once(server.stdout, 'data');
  const address = String(line).trim().split(' ').pop();
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: OFFLINE });
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, permissions: ['clipboard-read', 'clipboard-write'] });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(address);
  await page.locator('#readout', { hasText: 'ms' }).waitFor();
  const close = async () => {
    await browser.close();
    server.kill();
  };
  return { page, address, server, errors, close };
}
