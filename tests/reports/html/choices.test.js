import { expect, test } from 'vitest';
import { analyzeFiles, cli, folder } from '../../support/files.js';
import { context, repeated, run, session } from '../../support/session.js';
import { HISTORY, hookSays } from './history.js';
import { choose, follow, inBrowser, open, part, pick, texts } from './pages.js';

const heading = (page) => texts(page, 'body > header .note');

inBrowser('the tool picker', () => {
  test('a program comes with its own hooks, as --source gives it', async () => {
    const lost = hookSays('sh -c "reel hooks stop"', 'next: reel ship', 'Stop');
    const unnamed = context('UserPromptSubmit', 'next: reel plan');
    const another = hookSays('clip hooks start', 'next: reel new');
    const files = {
      ...HISTORY,
      'more.jsonl': session([
        another,
        unnamed,
        run('make'),
        { ...lost, attachment: { ...lost.attachment, content: '' } },
      ]),
    };
    const { totals, lines, findings } = JSON.parse(
      cli(['analyze', '.', '--source', 'reel', '--json'], { cwd: folder(files) }).stdout,
    );
    const page = await open(['analyze', '.'], files);
    await pick(page, 'reel');
    expect(await heading(page)).toEqual([
      `${totals.showings} showings of 4 lines of reel in 23 sessions, from 23 transcripts (Claude Code).`,
    ]);
    const ids = (await texts(page, '.way small')).map((text) => text.slice(-8));
    expect([ids, lines.length]).toEqual([findings.map(({ id }) => id), 4]);
    expect(findings.map(({ kind }) => kind)).toContain('undelivered');
  });

  test("it has the user's own tools first, no unknown source, and a search that the keyboard works", async () => {
    const unclear = session([run('sh -c "$STEP"', 'next: mill sift')]);
    const files = { ...HISTORY, 'unclear.jsonl': unclear, 'nextline.yaml': 'tools:\n  clip: []\n' };
    const page = await open(['analyze', '.'], files);
    const box = page.getByRole('combobox', { name: 'Tool' });
    await box.press('ArrowDown');
    expect(await texts(page, '[role=listbox] :is(b, span)')).toEqual([
      ...['All tools', 'Your tools', 'clip'],
      ...['Programs', 'reel', 'desk', 'Hooks', 'hook: reel hooks start'],
    ]);
    await box.pressSequentially('REE');
    for (const key of ['ArrowDown', 'Enter']) await box.press(key);
    expect([await box.inputValue(), await texts(part(page, 'Lines'), 'tbody th b')]).toEqual([
      'hook: reel hooks start',
      ['SessionStart'],
    ]);
  });

  test('a tool whose repeats were set aside says so and why, and is no clean bill', async () => {
    const nagging = Array(6).fill(run('mill grind', 'Run `mill sift` to finish.'));
    const page = await open(['analyze', '.', '--hints'], { ...HISTORY, 'mill.jsonl': session(nagging) });
    await pick(page, 'mill');
    const toFix = part(page, 'What to fix');
    expect(await page.locator('.stats').innerText()).toContain('6 in a row');
    expect([await page.locator('.banner.good').count(), await toFix.innerText()]).toEqual([
      0,
      expect.stringMatching(/No finding.*Set aside: \d met in one session only/s),
    ]);
    await toFix.getByText('one session only').click();
    await follow(toFix.locator('.card', { hasText: 'Repeats itself' }), 'See the 6 showings');
    expect(await page.locator('dialog').innerText()).toContain('Set aside: met in one session only.');
  });

  test('a tool that is picked has the findings that --source gives it as your own', async () => {
    const nagging = Array(6).fill(run('mill grind', 'Run `mill sift` to finish.'));
    const files = Object.fromEntries([...'ab'].map((id) => [`${id}.jsonl`, session(nagging, { id })]));
    const page = await open(['analyze', '.', '--hints'], { ...files, 'reel.jsonl': repeated(1) });
    expect([await page.locator('.card').count(), await texts(page, '.aside summary')]).toEqual([
      0,
      [expect.stringContaining('no harm in the rows')],
    ]);
    await pick(page, 'mill');
    const { findings } = await analyzeFiles(files, { hints: true, sources: ['mill'] });
    expect(await texts(page, '.way small')).toEqual([expect.stringContaining(findings[0].id)]);
  });

  test('a repeat that is never weighed is named too', async () => {
    const nagging = Array(6).fill(run('npm install', 'To address all issues, run:\n  npm audit fix'));
    const page = await open(['analyze', '.', '--hints'], { 'npm.jsonl': session(nagging) });
    expect(await texts(page, '.aside summary')).toEqual(['Set aside: the repeats of 1 line that an agent may pass by']);
  });
});

inBrowser('the address', () => {
  test('search, sort and search are three steps for Back', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    const search = page.getByLabel('Search lines');
    const state = async () => [await search.inputValue(), await page.getByLabel('Sort by').inputValue()];
    await search.pressSequentially('reel');
    await choose(page, 'Sort by', 'lowest');
    await search.press('End');
    await search.pressSequentially(' strip');
    const steps = [await state()];
    while (steps.length < 4) {
      await page.goBack();
      steps.push(await state());
    }
    expect(steps).toEqual([
      ['reel strip', 'lowest'],
      ['reel', 'lowest'],
      ['reel', ''],
      ['', ''],
    ]);
  });

  test('what the report does not hold is said to be not in it', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    const file = page.url();
    for (const address of ['finding&id=gone', 'showings&id=line+00000000', 'judged&when=week+1999-01-04', 'toString']) {
      await page.goto(`${file}#open=${address}`);
      expect([address, await texts(page, 'dialog h2')]).toEqual([address, ['Not in this report']]);
    }
    await page.goto(`${file}#tool=nosuch`);
    expect(await page.locator('.banner').first().innerText()).toContain('The tool nosuch is not in this report.');
  });

  test('the navigation lists the sections that are there, and brings each into view', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    await pick(page, 'reel');
    expect(await texts(page, 'nav button')).toEqual([
      'Over time',
      'What to fix',
      'Lines',
      'Compliance',
      'Sessions',
      'Left out',
    ]);
    await page.getByRole('navigation').getByRole('button', { name: 'Lines' }).click();
    const [title, bar] = await Promise.all(
      [page.locator('h2:focus'), page.locator('.bar')].map((each) => each.boundingBox()),
    );
    expect([await texts(page, 'h2:focus'), bar.y, title.y > bar.height, title.y < 200]).toEqual([
      ['Lines'],
      0,
      true,
      true,
    ]);
  });
});
