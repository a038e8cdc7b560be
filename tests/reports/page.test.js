import { expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { VERDICTS } from '../../analyzer/verdicts.ts';
import { htmlReport } from '../../reports/html/page.ts';
import { AFTER, BEFORE, jsonl } from '../support/files.js';
import { attachment, prompt, repeated, run, session, sessions } from '../support/session.js';
import { choose, follow, inBrowser, open, openHtml, overflow, PHONE, part, texts } from './pages.js';

const sources = (page) => texts(part(page, 'Lines'), 'tbody th b');
const places = (page) => texts(page, 'dialog .place');

const TWO_TOOLS = {
  'long.jsonl': repeated(13, 'reel strip', { id: 'long' }),
  'short.jsonl': repeated(2, 'reel strip', { id: 'short' }),
  'clip.jsonl': session(
    [
      prompt('Tag the beach clips'),
      run('clip new', 'made 2 clips\nnext: clip tag --all\nclip new ok'),
      run('ls'),
      run('clip tag --all'),
      run('clip sum', 'next: think it over'),
    ],
    { id: 'clip', cwd: '/home/dev/holiday', day: '2026-03-04' },
  ),
};

inBrowser('from a number to its rows', () => {
  test.each(['analyze', 'check'])('"13 of 13" of %s opens those 13 showings, and no other', async (command) => {
    const page = await open([command, '.'], TWO_TOOLS);
    await follow(page, 'See the 13 showings');
    expect(await places(page)).toEqual(Array.from({ length: 13 }, (_, at) => `long.jsonl:${2 * at + 2}`));
  });

  test('"0 of 6" marks the six calls', async () => {
    const page = await open(['analyze', BEFORE]);
    await follow(page, 'See the 6 calls');
    expect(await texts(page, 'dialog .key .text')).toEqual(
      [1, 2, 3, 4, 5, 6].map((at) => `bin/reel compare films/demo/page.html --at ${at}`),
    );
  });

  test('each count in the table opens as many showings', async () => {
    const page = await open(['analyze', BEFORE]);
    for (const [name, count] of [
      ['7 ignored', 7],
      ['6 of 13 (46%)', 13],
      ['6 of 6', 6],
    ]) {
      await follow(part(page, 'Lines'), name);
      expect(await places(page)).toHaveLength(count);
      await page.keyboard.press('Escape');
    }
  });

  test('the address holds the view through a reload, and Back gives the view before', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await choose(page, 'Tool', 'clip');
    await follow(part(page, 'Lines'), 'clip new');
    await page.reload();
    expect(await places(page)).toEqual(['clip.jsonl:3']);
    await page.goBack();
    expect([await page.locator('dialog').isVisible(), await sources(page)]).toEqual([false, ['clip new', 'clip sum']]);
    await page.goBack();
    expect(await sources(page)).toEqual(['reel dev', 'clip new', 'clip sum']);
    await page.goto(`${page.url()}#open=finding&id=gone`);
    expect(await texts(page, 'dialog h2')).toEqual(['Not in this report']);
  });

  test('a reload and Back keep the place on the page', async () => {
    const page = await open(['analyze', BEFORE]);
    await follow(part(page, 'Lines'), 'reel critique');
    const before = await page.evaluate(() => scrollY);
    await page.reload();
    await page.goBack();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(before);
    expect(before).toBeGreaterThan(500);
  });

  test('cards, figures, charts and sessions all follow the tool that is picked', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await choose(page, 'Tool', 'clip');
    expect(await texts(page, '.card .quote')).toEqual(['think it over']);
    expect(await texts(page, '.stats b')).toEqual(['100%', '0%', '–', '1']);
    expect(await texts(page, '.plot .value')).toEqual(['1 of 1 (100%)', '1 of 1 (100%)']);
    expect(await page.locator('.strips > li').count()).toBe(1);
  });

  test('a hook is picked by a short name, and a side without its lines says so', async () => {
    const said = {
      type: 'hook_success',
      hookEvent: 'SessionStart',
      stdout: 'next: reel new',
      content: 'next: reel new',
    };
    const hook = attachment({ ...said, command: 'R="$HOME/plugin"; node "$R/scripts/hello.js" start' });
    const files = { 'a/s.jsonl': session([hook, run('reel dev', 'next: reel ship')]), 'b/s.jsonl': repeated(1) };
    const page = await open(['compare', 'a', 'b'], files);
    await choose(page, 'Tool', { label: 'hook: hello.js start (1 showing)' });
    expect(await texts(page, '.banner')).toContain('The tool that is picked printed no line in these sessions.');
  });

  test('a showing has its call, the line in its output, and the window', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await follow(part(page, 'Lines'), 'clip new');
    expect(await texts(page, '.screen > *')).toEqual(['$ clip new', 'made 2 clips', 'clip tag --all', 'clip new ok']);
    expect(await texts(page, '.actions li > *')).toEqual([
      ...['row 4', 'ls', 'look-around'],
      ...['row 6', 'clip tag --all', 'did the ask'],
    ]);
  });

  test('in a menu, the suggestion that was used is marked', async () => {
    const menu = 'Next steps:\n- run `desk close 7`\n- run `desk note 7`\n- run `desk links 7`';
    const page = await open(['analyze', '.'], {
      'a.jsonl': session([run('desk view 7', menu), run('make'), run('desk note 7')]),
    });
    await follow(part(page, 'Suggestions in menus'), '1');
    expect(await texts(page, 'dialog mark')).toEqual([
      'run `desk close 7`',
      'run `desk note 7`✓ used',
      'run `desk links 7`',
    ]);
  });

  test('evidence is filtered by verdict, "Show more" keeps the place, and Close stays in view', async () => {
    const page = await open(
      ['analyze', '.'],
      sessions(45, (index) => index < 3),
    );
    await follow(part(page, 'Lines'), 'reel dev');
    const more = page.locator('dialog').getByRole('button', { name: 'Show more' });
    await more.scrollIntoViewIfNeeded();
    const scrolled = () => page.locator('dialog .body').evaluate((body) => body.scrollTop);
    const before = await scrolled();
    await more.click();
    expect([(await places(page)).length, await scrolled(), before > 1000]).toEqual([40, before, true]);
    const { y } = await page.getByRole('button', { name: 'Close' }).boundingBox();
    expect([y > 0, y < 50]).toEqual([true, true]);
    await choose(page, 'Show', 'followed');
    expect(await places(page)).toHaveLength(3);
  });

  test('unrated lines come last, whichever way compliance is sorted', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await choose(page, 'Sort by', 'lowest');
    expect(await sources(page)).toEqual(['reel dev', 'clip new', 'clip sum']);
    await choose(page, 'Sort by', 'highest');
    expect(await sources(page)).toEqual(['clip new', 'reel dev', 'clip sum']);
  });

  test('a search takes words in any order, and sessions go by project, date and first prompt', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await page.getByLabel('Search lines').pressSequentially('TAG new');
    await page.getByLabel('Search sessions').fill('beach holiday');
    expect(await sources(page)).toEqual(['clip new']);
    expect(await texts(page, '.strips h3 a')).toEqual(['holiday · 2026-03-04 00:00 UTC · “Tag the beach clips”']);
  });

  test('a run of 13 is one frame, and the keyboard leads from a mark to its row and back', async () => {
    const page = await open(['analyze', BEFORE]);
    const marks = page.locator('.run.long').first().locator('a');
    expect(await marks.count()).toBe(13);
    await marks.first().focus();
    for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
    expect(await places(page)).toEqual([expect.stringMatching(/session.jsonl:110$/)]);
    await page.keyboard.press('Escape');
    expect(await marks.nth(1).evaluate((mark) => mark === document.activeElement)).toBe(true);
  });

  test('on a phone nothing scrolls sideways, and labels and meanings are in view', async () => {
    const page = await open(['compare', AFTER, BEFORE], {}, PHONE);
    const cell = part(page, 'Lines').locator('td').nth(1);
    expect(await cell.evaluate((td) => getComputedStyle(td, '::before').content)).toBe('"Followed"');
    expect(await page.locator('.legend').innerText()).toContain(VERDICTS.moot.meaning);
    expect(await overflow(page)).toBe(0);
    await follow(page, 'See the 6 calls');
    expect(await overflow(page)).toBe(0);
  });

  test('a comparison labels both sides, and each has its evidence', async () => {
    const page = await open(['compare', BEFORE, AFTER]);
    await follow(part(page, 'Before and after').getByRole('row', { name: 'reel dev' }), 'before');
    expect([await texts(page, 'dialog h2 .tag'), (await places(page)).length]).toEqual([['Before'], 13]);
    expect(await texts(page, 'dialog .around')).toContain('done in 0.4s');
    await choose(page, 'Side', 'after');
    expect([await texts(page, 'dialog h2 .tag'), (await places(page)).length]).toEqual([['After'], 3]);
    await page.keyboard.press('Escape');
    expect([await texts(page, 'h2.side'), await page.locator('.card').count()]).toEqual([['The after side'], 0]);
    await choose(page, 'Look closer at', 'before');
    await follow(page, 'See the 13 showings');
    expect((await places(page))[0]).toContain('review-before');
  });

  test('a chart that is cut says so', async () => {
    const steps = [...'abcdefghij'].map((letter) => run(`reel verb${letter}`, 'next: reel ship'));
    const page = await open(['compare', '.', '.'], { 'a.jsonl': session(steps) });
    expect(await page.locator('.pair').innerText()).toContain('The chart has the 8 of 10 sources');
  });

  test('problems in the input are folded, and like ones stand together', async () => {
    const torn = (_, at) => [`${at}.jsonl`, `${jsonl(repeated(1, undefined, { id: `s${at}` }))}{"type":"us`];
    const page = await open(['analyze', '.'], Object.fromEntries(Array.from({ length: 30 }, torn)));
    expect(await page.locator('footer').innerText()).toBe('30 problems in the input; the rest was read');
    await page.locator('footer summary').click();
    expect(await texts(page, '.problems p')).toEqual([expect.stringContaining('(30 times)')]);
  });

  test('markup in a transcript stays text', async () => {
    const markup = '</script></noscript><img src=x onerror=alert(1)><!--';
    const steps = [prompt(markup), ...Array(4).fill(run(`reel dev '${markup}'`, `next: reel strip ${markup}`))];
    const page = await open(['analyze', '.', '--by', 'session'], {
      '<img src=y>.jsonl': session(steps, { id: markup }),
    });
    await follow(page, 'See the 4 showings');
    expect(await page.locator('dialog').innerText()).toContain(markup);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('it follows the dark theme, and can be switched', async () => {
    const page = await open(['analyze', AFTER], {}, { colorScheme: 'dark' });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(20, 22, 26)');
    await page.getByRole('button', { name: 'Light or dark' }).click();
    expect(await background()).toBe('rgb(246, 246, 243)');
  });

  test('with 5,000 showings it draws only a page of them', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 20 }, (_, at) => [`${at}.jsonl`, repeated(250, 'reel strip', { id: `s${at}` })]),
    );
    const page = await open(['analyze', '.'], files);
    await follow(page, 'See the 5000 showings');
    expect(await page.locator('*').count()).toBeLessThan(4000);
  });

  test('an analysis without evidence has a page too, which names the command that gives it', async () => {
    const page = await openHtml(htmlReport(await analyze([BEFORE])));
    await follow(page, 'See the 13 showings');
    expect(await page.locator('.entry').first().innerText()).toMatch(/row 84.*nextline explain 1fd8dc6a/s);
  });

  test('a report without lines points to audit', async () => {
    const page = await open(['analyze', '.'], { 'a.jsonl': session([run('make')]) });
    expect(await texts(page, '.banner')).toEqual([expect.stringMatching(/No line was found.*nextline audit/)]);
  });

  test('without a script, the findings can still be read', async () => {
    const page = await open(['analyze', BEFORE], {}, { javaScriptEnabled: false });
    expect(await page.locator('body').innerText()).toContain('13 of 13');
  });
});
