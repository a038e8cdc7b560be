import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser in CHROMIUM, or else one on PATH. */
export const browserPath = [
  process.env.CHROMIUM,
  ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find((path) => path && existsSync(path));

export async function launch() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic'] });
}
