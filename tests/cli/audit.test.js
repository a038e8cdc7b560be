import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folder, ROOT } from '../support/files.js';
import { fails, session } from '../support/session.js';

const SAMPLE = join(ROOT, 'examples/audit');
const json = (...args) => JSON.parse(cli(['audit', SAMPLE, '--json', ...args]).stdout);

test('the sample gives one finding for each of its faults', () => {
  const findings = json().findings.map(({ kind, subject, count }) => `${kind} ${subject} ${count}`);
  expect(findings.slice(0, 2)).toEqual(['taught-wrong reel 3', 'hook-cut recall.sh 3']);
  expect(findings).toEqual(expect.arrayContaining(['refused gh 2', 'unexplained-denial guard.sh 2']));
});

test('each finding has its id, its cost and its last day, and each hook its time and characters', () => {
  const { flat } = cli(['audit', SAMPLE]);
  expect(flat).toContain(`${json().findings[0].id} 3 sessions, 4 wasted calls; last seen 2026-03-04`);
  expect(flat).toContain('hook runs time characters cut denials SessionStart: recall.sh 3 1.2 s 6,000 3 0');
});

test('--by counts the findings of each period, in the terminal and in JSON', () => {
  const { findings, breakdowns } = json('--by', 'day,month', '--program', 'gh');
  const met = (count) => [{ id: findings[0].id, count, sessions: count }];
  expect(breakdowns).toEqual({
    day: ['2026-03-02', '2026-03-04'].map((name) => ({ name, findings: met(1) })),
    month: [{ name: '2026-03', findings: met(2) }],
  });
  expect(cli(['audit', SAMPLE, '--by', 'day', '--program', 'gh']).flat).toContain(
    `Findings by day day ${findings[0].id} all 2026-03-02 1 1 2026-03-04 1 1`,
  );
});

test('threads and the cache change nothing', () => {
  const cwd = folder();
  const [first, ...others] = [['--no-cache'], ['--jobs', '3'], ['--jobs', '1']].map(
    (flags) => cli(['audit', SAMPLE, '--json', ...flags], { cwd }).stdout,
  );
  expect(first).toContain('"findings"');
  expect(others).toEqual([first, first]);
});

test('--program keeps one program', () => {
  const { programs, hooks, findings } = json('--program', 'gh');
  expect([programs.map(({ name }) => name), hooks, findings.length]).toEqual([['gh'], [], 1]);
  expect(cli(['audit', SAMPLE, '--program', 'nothing']).flat).toContain(
    'Filtered: program `nothing`. No finding, and no call to go by in what the filters keep.',
  );
});

test('each report file holds the findings, and the CSV has one row for each row that they count', () => {
  const cwd = folder();
  const { status } = cli(['audit', SAMPLE, ...['json', 'md', 'csv', 'html'].flatMap((each) => ['-o', `a.${each}`])], {
    cwd,
  });
  const text = (extension) => readFileSync(join(cwd, `a.${extension}`), 'utf8');
  expect(status).toBe(0);
  for (const extension of ['json', 'md', 'csv', 'html']) expect(text(extension)).toContain('skills/reel/SKILL.md');
  expect(text('csv').trimEnd().split('\n')).toHaveLength(1 + json().findings.flatMap(({ rows }) => rows).length);
});

test("a transcript's text stays text in the terminal, in Markdown and in CSV", () => {
  const step = fails('reel x --a', 1, 'unknown flag: --a \x1b[2J`<img src=x>` @someone');
  const cwd = folder({ 'in/a.jsonl': session([step]), 'in/b.jsonl': session([step], { id: 'b' }) });
  const { stdout } = cli(['audit', 'in', '-o', 'a.md', '-o', 'a.csv'], { cwd });
  expect(stdout).toContain('unknown flag: --a');
  expect(stdout).not.toContain('\x1b');
  const outsideCode = readFileSync(join(cwd, 'a.md'), 'utf8').replace(/(`+).*?\1/g, '');
  expect(outsideCode).not.toMatch(/<img|@someone/);
  expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).not.toContain('\x1b');
});

test.each([
  [['missing'], 'missing'],
  [[SAMPLE, '--hints'], 'An audit always reads hints'],
  [[SAMPLE, '--by', 'model'], 'Choose from day, week, month'],
  [[SAMPLE, '--all', '--json'], 'cannot be used with'],
  [['.'], 'No transcript'],
  [[SAMPLE, '-o', 'a.xml'], 'End the name in .html, .md, .csv or .json'],
])('audit %j ends in a clear error', (args, words) => {
  const { status, stderr } = cli(['audit', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
