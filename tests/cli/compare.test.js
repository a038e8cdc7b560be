import { expect, test } from 'vitest';
import { compare } from '../../analyzer/compare/compare.ts';
import { AFTER, analyzeFiles, BEFORE, cli, fixture, folder } from '../support/files.js';
import { repeated, run, session, sessions } from '../support/session.js';

const verdictOf = async (before, after) => compare(await analyzeFiles(before), await analyzeFiles(after)).verdict;

test('the story fits one screen and ends on its verdict', () => {
  const { status, stdout, flat } = cli(['compare', BEFORE, AFTER]);
  expect(status).toBe(0);
  expect(flat).toMatch(
    /reel dev 13 of 13 -> 1 of 3.*reworded reel strip.*removed reel critique.*added reel critique.*Verdict: better $/,
  );
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(24);
  expect(Math.max(...stdout.split('\n').map((row) => row.length))).toBeLessThanOrEqual(80);
  expect(cli(['compare', AFTER, BEFORE]).flat).toContain('Verdict: worse');
});

test('a side can be a saved report, of this release or the first', () => {
  const cwd = folder();
  cli(['check', BEFORE, '-o', 'before.json'], { cwd });
  const direct = cli(['compare', BEFORE, AFTER]).stdout;
  for (const saved of ['before.json', fixture('stored/report-1.json')])
    expect(cli(['compare', saved, AFTER], { cwd }).stdout).toBe(direct);
  expect(
    cli(['compare', AFTER, fixture('stored/report-1.json'), '-o', 'r.html', '-o', 'r.md', '-o', 'r.csv'], { cwd })
      .status,
  ).toBe(0);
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

test('one fault mended and another made is no verdict', async () => {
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
  [[BEFORE, '--split-at', '2020-01-01'], 'The before side holds no line'],
  [['new.json', AFTER], 'new.json is a report of version 2'],
  [['cut.json', AFTER], 'cut.json is not a whole report'],
  [['cut.json', '--split-at', '2026-01-01'], 'is a saved report'],
])('%j is exit 2 with the cause', (args, cause) => {
  const cwd = folder({ 'new.json': '{"version":2,"totals":{}}', 'cut.json': '{"version":1,"totals":{}}' });
  expect(cli(['compare', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
