import { expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { VERDICTS } from '../../../analyzer/verdicts.ts';
import { htmlReport } from '../../../reports/html/page.ts';
import { AFTER, BEFORE, jsonl } from '../../support/files.js';
import { attachment, prompt, repeated, run, session, sessions } from '../../support/session.js';
import { HISTORY, MENU } from './history.js';
import {
  chartOf,
  choose,
  drawn,
  follow,
  headline,
  inBrowser,
  open,
  openHtml,
  overflow,
  PHONE,
  part,
  pick,
  places,
  texts,
} from './pages.js';

const sources = (page) => texts(part(page, 'Lines'), 'tbody th b');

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

  test('the address holds the view through a reload, and Back gives the view before', async () => {
    const page = await open(['analyze', '.'], TWO_TOOLS);
    await pick(page, 'clip');
    await follow(part(page, 'Lines'), 'clip new');
    await page.reload();
    expect(await places(page)).toEqual(['clip.jsonl:3']);
    await page.goBack();
    expect([await page.locator('dialog').isVisible(), await sources(page)]).toEqual([false, ['clip new', 'clip sum']]);
    await page.goBack();
    expect(await sources(page)).toEqual(['reel dev', 'clip new', 'clip sum']);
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
    await pick(page, 'clip');
    expect(await texts(page, '.card .quote')).toEqual(['think it over']);
    expect(await headline(page)).toEqual(['100%', '0%', '–', '1']);
    expect((await drawn(chartOf(page, 'by showing number'))).series[0]).toEqual([100]);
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
    await pick(page, 'hook: hello.js start');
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
    const page = await open(['analyze', '.'], {
      'a.jsonl': session([run('desk view 7', MENU), run('make'), run('desk note 7')]),
    });
    await follow(part(page, 'Lines'), 'desk view');
    expect(await texts(page, 'dialog mark')).toEqual([
      'run `desk note 7`✓ used',
      'run `desk close 7`',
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

  test('problems in the input are folded, and like ones stand together', async () => {
    const torn = (_, at) => [`${at}.jsonl`, `${jsonl(repeated(1, undefined, { id: `s${at}` }))}{"type":"us`];
    const page = await open(['analyze', '.'], Object.fromEntries(Array.from({ length: 30 }, torn)));
    expect(await page.locator('footer').innerText()).toBe('30 problems in the input; the rest was read');
    await page.locator('footer summary').click();
    await page.locator('.problems').waitFor();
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

inBrowser('figures that are true of what they open', () => {
  const cameOf = (page) => texts(page, 'dialog .came');

  test('a suggestion that was never used opens its showings as not used, whatever their verdicts', async () => {
    const page = await open(['analyze', '.', '--source', 'desk'], HISTORY);
    await follow(part(page, 'Suggestions').getByRole('row', { name: 'desk links' }), '22');
    expect(await texts(page, '.count')).toEqual(['22 showings in 22 sessions: 0 of 22 used.']);
    expect(new Set(await cameOf(page))).toEqual(new Set(['not used']));
    await page.keyboard.press('Escape');
    await follow(page.locator('.card', { hasText: 'nobody used' }), 'See the 22 showings');
    expect(await page.locator('dialog').innerText()).not.toMatch(/followed/i);
  });

  test('a suggestion that one output holds several times opens as many showings as its link says', async () => {
    const menu = (number) => `Run \`desk note ${number}\` to comment.\nRun \`desk close ${number}\` to close it.`;
    const steps = [run('desk list', [7, 8, 9].map(menu).join('\n\nAnother issue\n\n')), run('make')];
    const page = await open(['analyze', '.', '--hints'], { 'a.jsonl': session(steps) });
    const cell = part(page, 'Suggestions').getByRole('row', { name: 'desk close' }).locator('td').nth(1);
    expect(await texts(cell, 'a, small')).toEqual(['1', '3 times in all']);
    await follow(cell, '1');
    expect(await places(page)).toEqual(['a.jsonl:2']);
  });

  test('a base rate opens its chances, each at its own row', async () => {
    const steps = [run('reel dev', 'next: reel strip'), run('reel strip'), run('make'), prompt('Again')];
    const chances = [run('reel list'), run('make'), prompt('Once more'), run('reel list'), run('reel strip')];
    const page = await open(['analyze', '.'], { 'a.jsonl': session([...steps, ...chances]) });
    await follow(part(page, 'Lines').locator('small', { hasText: 'base rate' }), '1 of 3');
    expect([await cameOf(page), await places(page)]).toEqual([
      ['not done', 'not done', 'done'],
      ['a.jsonl:3', 'a.jsonl:8', 'a.jsonl:13'],
    ]);
  });

  test('"Per session" divides by the sessions of its own row', async () => {
    const on = (day, counts) =>
      counts.map((count, at) => [`${day}${at}.jsonl`, repeated(count, 'reel strip', { id: day + at, day })]);
    const files = [...on('2026-03-01', [3, ...Array(8).fill(2)]), ...on('2026-03-02', Array(30).fill(1))];
    const page = await open(['analyze', '.', '--by', 'day'], Object.fromEntries(files));
    const cells = await texts(page.getByRole('row', { name: '2026-03-01' }), 'td');
    expect(cells.slice(0, 3)).toEqual(['19', '9', '2.1']);
  });

  test('a session that began with a command is named by it and its arguments', async () => {
    const typed =
      '<command-message>plan</command-message>\n<command-name>/plan</command-name>\n<command-args>the beach film</command-args>';
    const page = await open(['analyze', '.'], {
      'a.jsonl': session([prompt(typed), run('reel dev', 'next: reel strip')]),
    });
    expect(await texts(page, '.strips h3 a')).toEqual(['p · 2026-03-01 00:00 UTC · “/plan the beach film”']);
  });

  test('showings that the agent was ahead of, and markers that were left out, are counted and open', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    await follow(page.locator('.stats > div', { hasText: 'Ahead of the line' }), '22');
    expect(await page.locator('.entry').first().innerText()).toMatch(
      /moot\s+ahead\s+the agent needed no line.*clip new &&/s,
    );
    await page.keyboard.press('Escape');
    await follow(part(page, 'Left out'), '22');
    expect(await page.locator('.entry').first().innerText()).toMatch(/2026-03-03-0.jsonl:\d+\s+.*mill sift/);
  });

  test('a page that is shared holds no prompt and no output, and still opens its rows', async () => {
    const page = await open(['analyze', '.', '--share'], TWO_TOOLS);
    await follow(part(page, 'Lines'), 'clip new');
    expect(await texts(page, '.screen > *')).toEqual(['$ clip new', 'clip tag --all']);
    expect(await page.content()).not.toContain('beach');
  });
});
