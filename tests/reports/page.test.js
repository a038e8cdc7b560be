import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browserPath, launch } from '../support/browser.js';
import { AFTER, BEFORE, cli, folder } from '../support/files.js';
import { repeated, run, session } from '../support/session.js';

if (!browserPath) {
  if (process.env.NEXTLINE_REQUIRE_BROWSER)
    throw new Error('No Chromium was found, and NEXTLINE_REQUIRE_BROWSER is set.');
  process.stderr.write('Skipping the tests of the HTML page: no Chromium is on PATH or in CHROMIUM.\n');
}

describe.skipIf(!browserPath)('the page in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  }, 120_000);
  afterAll(() => browser?.close());

  /** Opens a report. `faults` collects console errors, dialogs and requests for anything but the file. */
  async function open(args, files, options) {
    const cwd = folder(files);
    cli([...args, '-o', 'report.html'], { cwd });
    const url = pathToFileURL(join(cwd, 'report.html')).href;
    const page = await browser.newPage(options);
    const faults = [];
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(dialog.message()));
    page.on('request', (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    return { page, faults };
  }

  const inked = (page) =>
    page.$$eval('canvas', (all) =>
      all.map(
        (canvas) =>
          canvas
            .getContext('2d')
            .getImageData(0, 0, canvas.width, canvas.height)
            .data.filter((byte) => byte > 0).length > 2000,
      ),
    );

  test.each([
    [['analyze', BEFORE], 'What to fix', 2],
    [['check', BEFORE], 'What to fix', 2],
    [['compare', BEFORE, AFTER], 'Before and after', 3],
  ])('%j draws its charts, with no error and no request', async (args, heading, charts) => {
    const { page, faults } = await open(args);
    expect(await page.locator('h2').first().textContent()).toBe(heading);
    expect(await inked(page)).toEqual(Array(charts).fill(true));
    expect(faults).toEqual([]);
  });

  test('a run of 13 is one frame, and the keyboard leads from a mark to its row', async () => {
    const { page } = await open(['analyze', BEFORE]);
    const frame = page.locator('.run.long').first();
    expect([await frame.locator('button').count(), await frame.locator('b').textContent()]).toEqual([
      13,
      '13 in a row',
    ]);
    await frame.locator('button').first().focus();
    for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('dialog').innerText()).toContain('session.jsonl:110');
    await page.keyboard.press('Escape');
    expect(await page.locator('dialog').isVisible()).toBe(false);
  });

  test('lines can be filtered and sorted, and a click shows the evidence', async () => {
    const { page } = await open(['analyze', BEFORE]);
    const sources = () => page.locator('#line-rows th b').allTextContents();
    await page.getByRole('button', { name: 'Line', exact: true }).click();
    expect((await sources())[0]).toBe('UserPromptSubmit');
    await page.getByLabel('Verdict', { exact: false }).and(page.locator('select')).selectOption('ignored');
    expect(await sources()).toEqual(['reel critique', 'reel dev']);
    await page.getByLabel('Filter').fill('STRIP');
    await page.locator('#line-rows button').click();
    expect(await page.locator('dialog li').count()).toBe(13);
  });

  test('markup in a transcript stays text', async () => {
    const markup = '</script><img src=x onerror=alert(1)><!--';
    const files = {
      '<img src=y>.jsonl': session(Array(4).fill(run(`reel dev '${markup}'`, `next: reel strip ${markup}`)), {
        id: markup,
      }),
    };
    const { page, faults } = await open(['analyze', '.', '--by', 'session'], files);
    await page.getByRole('button', { name: 'Evidence' }).first().click();
    expect(await page.locator('dialog').innerText()).toContain(markup);
    expect([await page.locator('img').count(), faults]).toEqual([0, []]);
  });

  test('it follows the dark theme, can be switched, and fits a phone', async () => {
    const { page } = await open(
      ['compare', AFTER, BEFORE],
      {},
      { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
    );
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(20, 22, 26)');
    await page.click('#theme');
    expect(await background()).toBe('rgb(246, 246, 243)');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('with 50,000 showings it draws only a page of them', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 50 }, (_, at) => [`${at}.jsonl`, repeated(1000, 'reel strip', { id: `s${at}` })]),
    );
    const { page, faults } = await open(['analyze', '.'], files);
    expect(await page.locator('header .note').textContent()).toContain('50000 showings');
    await page.locator('#line-rows button').click();
    expect(await page.locator('*').count()).toBeLessThan(4000);
    expect(faults).toEqual([]);
  });

  test('a report without lines opens too', async () => {
    const { page, faults } = await open(['analyze', '.'], { 'a.jsonl': session([run('make')]) });
    expect([await page.locator('#fix .banner').textContent(), faults]).toEqual([
      expect.stringContaining('No line was found'),
      [],
    ]);
  });
});
