import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser in CHROMIUM, or else one on PATH. */
export const browserPath = [
  process.env.CHROMIUM,
  ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find((path) => path && existsSync(path));

export async function launch() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: browserPath,
    args: ['--disable-gpu', '--disable-lcd-text', '--disable-quic'],
  });
}

/** Opens a page from disk. `faults` collects console errors, dialogs and requests for anything but that file. */
export async function visit(browser, file, options) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage(options);
  const faults = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => !request.url().startsWith(url) && faults.push(request.url()));
  await page.goto(url);
  return { page, faults };
}
