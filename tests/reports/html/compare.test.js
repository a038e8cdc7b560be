import { expect, test } from 'vitest';
import { AFTER, BEFORE } from '../../support/files.js';
import { run, session } from '../../support/session.js';
import { GRADED, HISTORY, MENDED_ON } from './history.js';
import { chartOf, choose, drawn, follow, headline, inBrowser, open, part, pick, places, texts } from './pages.js';

inBrowser('the page of a comparison', () => {
  test('both sides are labelled, and each has its evidence', async () => {
    const page = await open(['compare', BEFORE, AFTER]);
    const side = async () => [...(await texts(page, 'dialog h2 .tag')), (await places(page)).length];
    await follow(part(page, 'By source').getByRole('row', { name: 'reel dev' }), '6 of 13');
    expect(await side()).toEqual([`Before (${BEFORE})`, 13]);
    expect(await texts(page, 'dialog .around')).toContain('done in 0.4s');
    await choose(page, 'Side', 'after');
    expect(await side()).toEqual([`After (${AFTER})`, 3]);
    await page.keyboard.press('Escape');
    expect(await page.locator('.card').count()).toBe(0);
    await choose(page, 'Look closer at', 'before');
    await follow(page, 'See the 13 showings');
    expect((await places(page))[0]).toContain('review-before');
  });

  test('outcomes name both sides, and have headline figures, a table by task and runs that open', async () => {
    const page = await open(['compare', 'plain', 'hinted', '--outcome', 'grade.json:ok'], GRADED);
    const outcomes = part(page, 'Outcomes');
    expect(await headline(outcomes)).toEqual(['1 of 6 (17%)', '6 of 6 (100%)', '+83 points']);
    const byTask = outcomes.getByRole('table').first();
    expect(await texts(byTask, 'thead th')).toEqual(['Task', 'Before (plain)', 'After (hinted)', 'Change']);
    expect(await texts(byTask, 'tbody tr:first-child > *')).toEqual([
      'brew',
      '1 of 3 (33%)',
      '3 of 3 (100%)',
      '+67 points',
    ]);
    expect(await part(page, 'By source').locator('canvas').count()).toBe(0);
    await follow(byTask, '1 of 3');
    expect(await texts(page, 'dialog .came')).toEqual(['succeeded', 'failed', 'failed']);
    expect((await places(page)).slice(0, 2)).toEqual(['plain/brew/1/grade.json', 'plain/brew/1/run.jsonl']);
    await choose(page, 'Side', 'after');
    await follow(page.locator('dialog'), '1 showing');
    expect(await texts(page, 'dialog mark')).toEqual(['mill sift']);
  });

  test('a split is marked where it falls, between a series for each side', async () => {
    const page = await open(['compare', '.', '--split-at', MENDED_ON, '--source', 'reel dev'], HISTORY);
    const chart = chartOf(page, 'Repeated by week');
    const [before, after] = (await drawn(chart)).series;
    expect([before.map(Boolean), after]).toEqual([
      [true, true, false, false, false, false, false],
      [null, null, null, 0, 0, null, 0],
    ]);
    // The week of 23 March starts half-way between the third point and the fourth.
    const inked = await chart.evaluate(({ chart: { canvas, scales, chartArea } }) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      return [1, 2].map((at) => {
        const x = (scales.x.getPixelForValue(at) + scales.x.getPixelForValue(at + 1)) / 2;
        return copy.getImageData(x - 1, chartArea.top + 2, 3, 20).data.some(Boolean);
      });
    });
    expect(inked).toEqual([false, true]);
    expect(await texts(page, 'body > header .note')).toEqual([
      expect.stringMatching(/^Before \(up to 2026-03-23\): /),
      expect.stringMatching(/^After \(from 2026-03-23\): /),
      'Filtered: source reel dev.',
    ]);
  });

  test('under a tool, the figures follow it, and the conclusion says that it does not', async () => {
    const page = await open(['compare', '.', '--split-at', MENDED_ON], HISTORY);
    await pick(page, 'desk');
    expect((await headline(part(page, 'Before and after'))).slice(0, 2)).toEqual([
      '10 of 10 (100%)',
      '12 of 12 (100%)',
    ]);
    expect(await texts(part(page, 'By source'), 'tbody th')).toEqual(['desk view']);
    expect(await page.locator('.banner').first().innerText()).toContain('This is about all tools');
  });

  test('a chart that is cut says so', async () => {
    const steps = [...'abcdefghij'].flatMap((letter) => Array(2).fill(run(`reel verb${letter}`, 'next: reel ship')));
    const page = await open(['compare', '.', '.'], { 'a.jsonl': session(steps) });
    expect(await part(page, 'By source').innerText()).toContain('The chart has 8 of the 10 sources');
  });
});
