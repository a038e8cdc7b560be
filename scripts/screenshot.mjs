// Makes the manual's pictures from the project's own samples. It needs Chromium, as the page's tests do.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyze, audit, auditPage, htmlReport } from '../dist/index.js';
import { launch } from '../tests/support/browser.js';

/** How many copies of the sample before the fix, and of the one after it, each week gets. */
const WEEKS = [
  [6, 0],
  [9, 0],
  [7, 0],
  [3, 0],
  [0, 0],
  [6, 3],
  [2, 8],
  [0, 9],
  [0, 7],
];
const FIRST_DAY = Date.parse('2026-02-03');
const WEEK = 7 * 86_400_000;

/** The two scripted samples were recorded on one day. Copies of them, with ids and dates of their own, make a history. */
async function weeksOfSamples() {
  const samples = ['before', 'after'].map((side) => readFileSync(`transcripts/review-${side}/session.jsonl`, 'utf8'));
  const cwd = mkdtempSync(join(tmpdir(), 'nextline-pictures-'));
  const copies = WEEKS.flatMap((counts, week) => counts.flatMap((count, side) => Array(count).fill({ week, side })));
  for (const [at, { week, side }] of copies.entries()) {
    const day = new Date(FIRST_DAY + week * WEEK).toISOString().slice(0, 10);
    const text = samples[side].replace(/(?<="timestamp":")[\d-]+/g, day).replace(/(?<="\w*(?:id|Id|ID)":")/g, `${at}-`);
    writeFileSync(join(cwd, `${at}.jsonl`), text);
  }
  return analyze(['.'], { cwd }).finally(() => rmSync(cwd, { recursive: true }));
}

/** A picture ends below the element that `until` selects. It starts at the top, or at `from`. Its `link` is followed first. */
const PICTURES = [
  { name: 'report', html: htmlReport(await weeksOfSamples()), until: '.card' },
  {
    name: 'evidence',
    html: htmlReport(await analyze(['transcripts/review-before'], { evidence: true })),
    link: 'See the 6 calls',
    until: '.entry',
  },
  { name: 'audit', html: auditPage(await audit(['examples/audit'])), from: '.card', until: '.card' },
];
const WIDTH = 1000;
const MARGIN = 10;

const browser = await launch();
for (const { name, html, link, from, until } of PICTURES) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1600 } });
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await page.goto('file:///report.html');
  if (link) await page.getByRole('link', { name: link }).click();
  await page.mouse.move(0, 0);
  const { y, height } = await page.locator(until).first().boundingBox();
  const top = from ? (await page.locator(from).first().boundingBox()).y - MARGIN : 0;
  const clip = { x: 0, y: top, width: WIDTH, height: y + height + MARGIN - top };
  await page.screenshot({ path: `docs/${name}.png`, clip });
}
await browser.close();
