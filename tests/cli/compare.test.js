import { expect, test } from 'vitest';
import { compare } from '../../analyzer/compare/compare.ts';
import { AFTER, analyzeFiles, BEFORE, cli, folder } from '../support/files.js';
import { fails, repeated, run, session, sessions } from '../support/session.js';

const verdictOf = async (before, after) => compare(await analyzeFiles(before), await analyzeFiles(after)).verdict;

test('the story fits one screen and ends on its conclusion', () => {
  const { status, stdout, flat } = cli(['compare', BEFORE, AFTER]);
  expect(status).toBe(0);
  expect(flat).toMatch(
    /reel dev 13 of 13 -> 1 of 3.*reworded reel strip.*removed reel critique.*added reel critique.*Conclusion: better $/,
  );
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(28);
  expect(Math.max(...stdout.split('\n').map((row) => row.length))).toBeLessThanOrEqual(80);
  expect(cli(['compare', AFTER, BEFORE]).flat).toContain('Conclusion: worse');
});

test('a side can be what check saved', () => {
  const cwd = folder();
  cli(['check', BEFORE, '-o', 'before.json'], { cwd });
  expect(cli(['compare', 'before.json', AFTER], { cwd }).stdout).toBe(cli(['compare', BEFORE, AFTER]).stdout);
});

/** One session, in which `reel dev` names these numbers in turn. */
const naming = (numbers, options) => ({
  [`${options?.id ?? 'a'}.jsonl`]: session(
    numbers.map((at) => run('reel dev', `next: reel strip ${at}`)),
    options,
  ),
});

test('a repeat that only got shorter is named, and is no conclusion either way', async () => {
  const [longer, shorter] = await Promise.all(
    [naming([1, 1, 1, 1, 2]), naming([1, 1, 2, 3, 4])].map((files) => analyzeFiles(files)),
  );
  expect(compare(longer, shorter)).toMatchObject({
    verdict: 'not enough evidence',
    reasons: expect.arrayContaining([expect.stringContaining('`reel dev` is on the before side only')]),
  });
  expect(compare(shorter, longer).verdict).toBe('not enough evidence');
  expect(await verdictOf(naming([1, 1, 1, 1, 1]), naming([1, 2, 3, 4, 5]))).toBe('better');
});

test('where the projects changed, what one session met is no conclusion, and what two met is', async () => {
  const [stuck, moving] = [Array(8).fill(1), [1, 2, 3, 4, 5, 6, 7, 8]];
  const after = { ...naming(moving), ...naming(moving, { id: 'c', cwd: '/w/blog' }) };
  expect(await verdictOf(naming(stuck), after)).toBe('not enough evidence');
  expect(await verdictOf({ ...naming(stuck), ...naming(stuck, { id: 'b' }) }, after)).toBe('better');
});

test('an unchanged line that was refused once and taken once is no conclusion', async () => {
  const told = (count, step) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        `${at}.jsonl`,
        session([run('reel dev', 'next: reel strip --cuts'), step], { id: `s${at}` }),
      ]),
    );
  const [refused, taken] = [fails('reel strip --cuts', 2, "error: unknown option '--cuts'"), run('reel strip --cuts')];
  expect(await verdictOf(told(1, refused), told(1, taken))).toBe('not enough evidence');
  expect(await verdictOf(told(3, refused), told(3, taken))).toBe('better');
});

test("a change in compliance against an earlier release's report may be that of the rules", async () => {
  const [before, after] = await Promise.all([false, true].map((follows) => analyzeFiles(sessions(9, () => follows))));
  const old = (analysis) => ({ ...analysis, partial: true });
  expect(compare(old(before), after)).toMatchObject({
    verdict: 'not enough evidence',
    reasons: expect.arrayContaining([expect.stringContaining('earlier release')]),
  });
  expect(compare(old(before), old(after)).verdict).toBe('better');
});

test('a dismissed repeat decides nothing', async () => {
  const [moving, stuck] = [naming([1, 2, 3, 4, 5]), naming([1, 1, 1, 1, 1])];
  const dismiss = (await analyzeFiles(stuck)).findings.map(({ id }) => ({ finding: id }));
  expect(await verdictOf(moving, stuck)).toBe('worse');
  expect(compare(await analyzeFiles(moving), await analyzeFiles(stuck, { dismiss })).verdict).toBe(
    'not enough evidence',
  );
});

test('--by sets the groups of the two sides beside each other', () => {
  expect(cli(['compare', BEFORE, AFTER, '--by', 'channel']).flat).toContain(
    'By channel channel followed before followed after verb 11 of 25 (44%) 10 of 10 (100%) hook 1 of 1 (100%) 1 of 1 (100%)',
  );
});

test('compliance decides only when its interval excludes no change', async () => {
  const following = (count, of) => sessions(of, (index) => index < count);
  expect(await verdictOf(following(5, 30), following(25, 30))).toBe('better');
  expect(await verdictOf(following(25, 30), following(5, 30))).toBe('worse');
  expect(await verdictOf(following(14, 30), following(17, 30))).toBe('not enough evidence');
  expect(await verdictOf(following(0, 4), following(4, 4))).toBe('not enough evidence');
});

test('a shorter session is no evidence that a line stopped repeating', async () => {
  expect(await verdictOf({ 'a.jsonl': repeated(13) }, { 'a.jsonl': repeated(2) })).toBe('not enough evidence');
});

test('one fault mended and another made is no conclusion', async () => {
  const story = (a, b) => ({
    'a.jsonl': session(
      [1, 2, 3, 4].flatMap((at) => [
        run('reel dev', `next: reel a ${a * at}`),
        run('reel mix', `next: reel b ${b * at}`),
      ]),
    ),
  });
  expect(await verdictOf(story(0, 1), story(1, 0))).toBe('not enough evidence');
});

test('--split-at cuts one set in two', () => {
  const cwd = folder({ ...sessions(6, () => false), ...sessions(7, () => true, { day: '2026-03-05' }) });
  const { verdict, overall } = JSON.parse(cli(['compare', '.', '--split-at', '2026-03-03', '--json'], { cwd }).stdout);
  expect([verdict, overall.before.compliance, overall.after.compliance]).toEqual([
    'better',
    { followed: 0, of: 6 },
    { followed: 7, of: 7 },
  ]);
});

test('a period with nothing but boilerplate is no control', () => {
  const pushed = session([run('reel ship', 'hint: run "git pull" before pushing again')]);
  const cwd = folder({ 'old.jsonl': pushed, ...sessions(1, () => true, { day: '2026-03-05' }) });
  const { stderr } = cli(['compare', '.', '--hints', '--split-at', '2026-03-03'], { cwd });
  expect(stderr).toContain('The before side holds no line in its period');
});

test.each([
  [[BEFORE], 'two sides'],
  [[BEFORE, AFTER, '--program', 'reel'], 'Add --audit'],
  [[BEFORE, '--split-at', '2020-01-01'], 'The before side holds no line'],
  [['new.json', AFTER], 'new.json is a report of version 2'],
  [['cut.json', AFTER], 'cut.json is not a whole report'],
  [['cut.json', '--split-at', '2026-01-01'], 'is a saved report'],
])('%j is exit 2 with the cause', (args, cause) => {
  const cwd = folder({ 'new.json': '{"version":2,"totals":{}}', 'cut.json': '{"version":1,"totals":{}}' });
  expect(cli(['compare', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
