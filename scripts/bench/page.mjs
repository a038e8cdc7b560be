// Opening the page of a whole history: from the request for the file until its charts are on the screen.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { browserPath, launch } from '../../tests/support/browser.js';
import { nextline, scratch } from './measure.mjs';
import { row, time } from './table.mjs';

const TARGET_SECONDS = 2;
const COMMANDS = [['analyze', '--hints'], ['audit']];

/** Each opening has a tab and a cache of its own. */
async function secondsToOpen(browser, file) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const { milliseconds, isDrawn } = await page.evaluate(async () => {
    // The second frame starts when the first has been painted.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const hasCharts = [...document.querySelectorAll('canvas')].every(({ chart }) => chart);
    return { milliseconds: performance.now(), isDrawn: hasCharts && document.querySelector('main section') !== null };
  });
  await page.close();
  // A page that broke would look fast.
  if (!isDrawn) throw new Error(`${file} was not drawn.`);
  return milliseconds / 1000;
}

export async function pages(folder, rounds) {
  if (!browserPath) return row('opening the page', 'not measured: no Chromium is on PATH or in CHROMIUM');
  const root = scratch('pages');
  mkdirSync(root, { recursive: true });
  const browser = await launch();
  try {
    for (const words of COMMANDS) {
      const file = join(root, `${words[0]}.html`);
      const [node, ...args] = nextline(...words, folder, '-o', file);
      execFileSync(node, args, { stdio: 'ignore', env: { HOME: root } });
      const times = [];
      while (times.length < rounds) times.push(await secondsToOpen(browser, file));
      const median = times.sort((a, b) => a - b)[rounds >> 1];
      const figure = `${time(median)}, for ${(statSync(file).size / 1e6).toFixed(1)} MB`;
      row(`opening the page of \`${words.join(' ')}\``, figure, `under ${TARGET_SECONDS} s`, median < TARGET_SECONDS);
    }
  } finally {
    await browser.close();
    rmSync(root, { recursive: true, force: true });
  }
}
