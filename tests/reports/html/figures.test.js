import { expect, test } from 'vitest';
import { trialPage } from '../../../reports/html/trial.ts';
import { BEFORE } from '../../support/files.js';
import { GRADED, HISTORY, MENDED_ON, trialResult } from './history.js';
import { inBrowser, open, openHtml } from './pages.js';
import { walk } from './walk.js';

const OF_LINES = ['base-rate', 'judged', 'repeat', 'repeats', 'showings'];
const OF_HISTORY = [...OF_LINES, 'ahead', 'finding', 'item', 'left-out', 'unjudged'];
const SPLIT = ['compare', '.', '--split-at', MENDED_ON];

/** Each kind of page, the kinds of figure that it must have, and further views of it. */
const PAGES = [
  ['analyze', ['analyze', '.', '--by', 'week,model'], HISTORY, OF_HISTORY, ['tool=reel&by=day', 'tool=desk']],
  ['analyze, of the sample', ['analyze', BEFORE], {}, [...OF_LINES, 'finding'], []],
  ['check', ['check', '.', '--min-compliance', '0.9'], HISTORY, OF_HISTORY, []],
  ['compare --split-at', SPLIT, HISTORY, OF_HISTORY, ['side=before&by=month', 'tool=reel']],
  ['compare --outcome', ['compare', 'plain', 'hinted', '--outcome', 'grade.json:ok'], GRADED, ['graded', 'runs'], []],
  [
    'audit',
    ['audit', '.'],
    HISTORY,
    ['finding', 'findings', 'hook-error', 'program'],
    ['tool=reel', 'tool=hook: clip'],
  ],
  ['compare --audit', [...SPLIT, '--audit'], HISTORY, ['finding', 'program'], ['side=before']],
  ['trial', null, null, ['calls', 'compliance', 'lost', 'runs', 'success', 'time'], []],
];

inBrowser('every linked figure and every point', () => {
  test.each(PAGES)(
    'of %s opens what it counts',
    async (_, args, files, kinds, views) => {
      const page = await (args ? open(args, files) : openHtml(trialPage(trialResult())));
      const whole = await walk(page);
      expect(whole).toMatchObject({ faults: [], kinds: expect.arrayContaining(kinds) });
      for (const view of views) {
        await page.goto(`${page.url().split('#')[0]}#${view}`);
        const { faults, figures } = await walk(page);
        expect([view, faults, figures > 0]).toEqual([view, [], true]);
      }
    },
    240_000,
  );

  test('is held to that: one that is wrong is named', async () => {
    const page = await open(['analyze', BEFORE]);
    await page.getByRole('link', { name: '7 ignored' }).evaluate((link) => link.replaceChildren('8 ignored'));
    expect((await walk(page)).faults).toEqual([expect.stringContaining('"8 ignored" opens 7')]);
  });
});
