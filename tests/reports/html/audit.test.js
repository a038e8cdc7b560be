import { expect, test } from 'vitest';
import { fails, prompt, read, run, session } from '../../support/session.js';
import { HISTORY, hookFails, MENDED_ON } from './history.js';
import {
  chartOf,
  drawn,
  follow,
  headline,
  inBrowser,
  open,
  overflow,
  PHONE,
  part,
  pick,
  places,
  texts,
} from './pages.js';

const taught = [
  prompt('List the reels'),
  read('/p/docs/REELS.md', 'Always run `reel list --plain`.'),
  fails('reel list --plain', 1, 'Error: unknown flag: --plain'),
  run('reel list'),
  fails('clip tag --every', 2, "error: unknown option '--every'"),
  run('clip tag --all'),
];
const TAUGHT = Object.fromEntries([...'abc'].map((id) => [`${id}.jsonl`, session(taught, { id })]));

inBrowser('the page of an audit', () => {
  test('a finding opens its rows: what taught the call, the refusal, and what then worked', async () => {
    const page = await open(['audit', '.'], TAUGHT, PHONE);
    expect(await overflow(page)).toBe(0);
    await follow(page.locator('.card', { hasText: '--plain' }), 'See the 3 rows');
    await page.reload();
    const first = page.locator('.entry').first();
    expect(await page.locator('.entry').count()).toBe(3);
    expect(await first.innerText()).toMatch(/List the reels.*REELS\.md.*\$ reel list --plain.*unknown flag: --plain/s);
    expect(await texts(first, '.key .text')).toEqual(['reel list']);
    expect(await overflow(page)).toBe(0);
  });

  test('findings, figures and the table follow the program that is picked', async () => {
    const page = await open(['audit', '.'], TAUGHT);
    expect(await page.locator('.card').count()).toBe(2);
    await pick(page, 'clip');
    expect(await texts(page, '.claim')).toEqual([expect.stringContaining('--every')]);
    expect(await texts(part(page, 'Programs'), 'tbody th')).toEqual(['clip']);
    expect(await headline(page)).toEqual(['6', '3', '3', '0']);
    await follow(page.locator('.stats'), '3');
    expect(await texts(page, 'dialog tbody th')).toEqual(["unknown option '--every'"]);
    expect(await places(page)).toEqual(['a.jsonl:8', 'b.jsonl:8', 'c.jsonl:8']);
  });

  test('the heading follows the picker, and a hook is not the program of the same name', async () => {
    const page = await open(['audit', '.'], HISTORY);
    await pick(page, 'hook: clip');
    expect(await texts(page, 'body > header .note')).toEqual(['hook: clip has 22 hook runs, from 22 transcripts.']);
    expect(await headline(page)).toEqual(['22', '0', '22', '–']);
    expect(await texts(page, '.claim')).toEqual([expect.stringContaining('22 of 22')]);
    expect(await part(page, 'Programs').count()).toBe(0);
    await pick(page, 'clip');
    expect(await texts(page, 'body > header .note')).toEqual([
      'clip has 27 calls in 22 sessions and 22 hook runs, from 22 transcripts.',
    ]);
  });

  test("a hook's totals agree with its card, which also counts runs that the host gives no name", async () => {
    const steps = [run('make'), hookFails('node stop.js'), run('make'), hookFails(undefined)];
    const files = Object.fromEntries([...'abc'].map((id) => [`${id}.jsonl`, session(steps, { id })]));
    const page = await open(['audit', '.'], files);
    await pick(page, 'hook: stop.js');
    expect(await texts(page, '.claim')).toEqual([expect.stringContaining('failed in 6 of 6')]);
    expect(await headline(page)).toEqual(['6', '0', '6', '–']);
    expect(await page.locator('.stats').innerText()).toContain('with 3 at its events that the host does not name');
  });

  test('a filter that keeps nothing is stated, and is no clean bill', async () => {
    const page = await open(['audit', '.', '--program', 'nosuch', '--since', '2026-03-01'], HISTORY);
    expect(await texts(page, 'body > header .note')).toContain('Filtered: since 2026-03-01, program nosuch.');
    expect(await texts(page, '.banner.plain')).toEqual([expect.stringContaining('in what the filters keep')]);
    expect(await page.locator('.banner.good').count()).toBe(0);
  });

  test('a refusal says whether the agent recovered', async () => {
    const gaveUp = [fails('clip tag --every', 2, "error: unknown option '--every'"), run('make')];
    const recovered = [fails('clip sum --al', 2, "error: unknown option '--al'"), run('clip sum --all')];
    const page = await open(['audit', '.'], { 'a.jsonl': session(gaveUp), 'b.jsonl': session(recovered, { id: 'b' }) });
    await follow(part(page, 'Programs').getByRole('row', { name: 'clip' }), '2');
    const afterwards = (name) => page.locator('dialog').getByRole('row', { name }).locator('td').last().innerText();
    expect(await afterwards('--every')).toBe('never recovered');
    expect(await afterwards("'--al'")).toMatch(/^recovered 1 of 1 time\s+with clip sum --all$/);
  });

  test('in a long call the refused part is in view, and no flag breaks in the middle', async () => {
    const call = `echo ${'word '.repeat(80)}&& clip tag --note "${'long '.repeat(80)}" --every-single-frame`;
    const steps = [fails(call, 2, "error: unknown option '--every-single-frame'"), run('clip tag --all-of-the-frames')];
    const files = Object.fromEntries([...'ab'].map((id) => [`${id}.jsonl`, session(steps, { id })]));
    const page = await open(['audit', '.'], files, PHONE);
    await follow(page, 'See the 2 rows');
    expect(await page.locator('.call').first().innerText()).toMatch(/clip tag --note .* --every-single-frame$/s);
    const flags = page.getByText(/^--(every-single-frame|all-of-the-frames)$/);
    const rows = await flags.evaluateAll((all) => all.map((flag) => flag.getClientRects().length));
    expect([rows.length > 3, new Set(rows), await overflow(page)]).toEqual([true, new Set([1]), 0]);
  });

  test('Copy puts the fix on the clipboard', async () => {
    const page = await open(['audit', '.'], TAUGHT, { permissions: ['clipboard-read', 'clipboard-write'] });
    const card = page.locator('.card', { hasText: '--plain' });
    await card.getByRole('button', { name: 'Copy' }).click();
    await card.getByRole('button', { name: 'Copied' }).waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(`Fix: ${copied.replaceAll('`', '')}`).toBe(await card.locator('.fix p').textContent());
  });

  test('the picker offers no word that only stood where a command should', async () => {
    const slip = [fails('Documentation here', 127, 'bash: Documentation: command not found'), run('my_function 1')];
    const files = { ...TAUGHT, 'slip.jsonl': session([...slip, hookFails('node hooks/stop.js')]) };
    const page = await open(['audit', '.'], files);
    await page.getByRole('combobox', { name: 'Tool' }).click();
    expect(await texts(page, '[role=option] span')).toEqual(['All tools', 'clip', 'reel', 'hook: stop.js']);
  });

  test("a finding's history counts the sessions that could have met it, so that its end shows", async () => {
    const page = await open(['audit', '.'], HISTORY);
    const card = page.locator('.card', { hasText: '--plain' });
    expect((await drawn(chartOf(card, 'by week'))).series[0]).toEqual([80, 80, null, 0, 0, null, 0]);
    expect(await card.innerText()).toContain('First seen 3 Mar 2026, last seen 10 Mar 2026');
  });

  test('a fault that has another id on the other side opens its rows there too', async () => {
    const failing = (side, command) =>
      [...'abc'].map((id) => [`${side}/${id}.jsonl`, session([run('make'), hookFails(command)], { id })]);
    const files = Object.fromEntries([...failing('old', 'clip'), ...failing('new', 'clip hooks stop')]);
    const page = await open(['compare', 'old', 'new', '--audit'], files);
    const cells = await texts(part(page, 'Before and after').getByRole('row').nth(1), 'td');
    expect(cells.slice(1)).toEqual(Array(2).fill('3 of 3 sessions3 rows'));
  });

  test('two audits say what became of each finding, and each side opens its rows', async () => {
    const page = await open(['compare', '.', '--audit', '--split-at', MENDED_ON], HISTORY);
    const row = part(page, 'Before and after').getByRole('row', { name: '--plain' });
    expect(await texts(row, 'td')).toEqual(['gone', '8 of 10 sessions8 rows', '0 of 12 sessions']);
    await follow(row, '8 rows');
    expect(await texts(page, 'dialog h2 .tag')).toEqual(['Before (up to 2026-03-23)']);
  });
});
