// What the tests of the pages share: one browser for a file of tests, and ways to open a report in it.
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { browserPath, launch, visit } from '../../support/browser.js';
import { cli, folder } from '../../support/files.js';

if (!browserPath) {
  if (process.env.NEXTLINE_REQUIRE_BROWSER)
    throw new Error('No Chromium was found, and NEXTLINE_REQUIRE_BROWSER is set.');
  process.stderr.write('Skipping the tests of the HTML page: no Chromium is on PATH or in CHROMIUM.\n');
}

export const PHONE = { viewport: { width: 360, height: 740 } };

let browser;
const opened = [];

/** A group of tests in Chromium. Each also fails on an error in its page, or a request from it. */
export function inBrowser(name, tests) {
  describe.skipIf(!browserPath)(name, () => {
    beforeAll(async () => {
      browser = await launch();
    }, 120_000);
    afterAll(() => browser?.close());
    afterEach(async () => {
      const visits = opened.splice(0);
      await Promise.all(visits.map(({ page }) => page.close()));
      expect(visits.flatMap(({ faults }) => faults)).toEqual([]);
    });
    tests();
  });
}

async function show(cwd, options) {
  opened.push(await visit(browser, join(cwd, 'report.html'), options));
  return opened.at(-1).page;
}

export const openHtml = (html, options) => show(folder({ 'report.html': html }), options);

/** Runs a command in a folder of `files`, and opens the page that it writes. */
export function open(args, files, options) {
  const cwd = folder(files);
  cli([...args, '-o', 'report.html'], { cwd });
  return show(cwd, options);
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const follow = (scope, name) => scope.getByRole('link', { name }).first().click();
export const part = (page, name) => page.getByRole('region', { name, exact: true });
export const places = (page) => texts(page, 'dialog .place');
export const headline = (page) => texts(page, '.stats b');

export async function pick(page, label) {
  await page.getByRole('combobox', { name: 'Tool' }).fill(label);
  await page.getByRole('option').getByText(label, { exact: true }).click();
}

/** The labels of a chart, and the values of each of its series, as they were drawn. */
export const drawn = (canvas) =>
  canvas.evaluate(({ chart }) => ({ labels: chart.data.labels, series: chart.data.datasets.map(({ data }) => data) }));

export async function clickPoint(canvas, dataset, index) {
  const position = await canvas.evaluate(
    ({ chart }, [set, at]) => chart.getDatasetMeta(set).data[at].getCenterPoint(),
    [dataset, index],
  );
  await canvas.click({ position });
  await canvas.page().locator('dialog[open]').waitFor();
}

export const chartOf = (scope, name) => scope.getByRole('img', { name }).first();
export const choose = (scope, name, value) => scope.getByRole('combobox', { name, exact: true }).selectOption(value);

/** How far the page, or the evidence that is open, would scroll sideways. */
export const overflow = (page) =>
  page.evaluate(() => {
    const element = document.querySelector('dialog[open] .body') ?? document.documentElement;
    return Math.max(0, element.scrollWidth - element.clientWidth);
  });
