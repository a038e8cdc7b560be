import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folder, ROOT } from '../support/files.js';
import { fails, session } from '../support/session.js';

const SAMPLE = join(ROOT, 'examples/audit');
const json = (...args) => JSON.parse(cli(['audit', SAMPLE, '--json', ...args]).stdout);

test('the sample gives one finding for each of its faults, in order', () => {
  expect(json().findings.map(({ kind, subject, count }) => `${kind} ${subject} ${count}`)).toEqual([
    'taught-wrong reel 3',
    'hook-cut recall.sh 3',
    'refused gh 2',
    'unexplained-denial guard.sh 2',
    'line-filtered reel 1',
  ]);
});

test('the manual shows what the CLI prints, and its example of the library runs', () => {
  const manual = readFileSync(join(ROOT, 'docs/audit.md'), 'utf8');
  const block = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];
  expect(cli(['audit', 'examples/audit'], { cwd: ROOT }).stdout).toContain(block('text'));
  const options = { cwd: ROOT, input: block('js'), encoding: 'utf8' };
  expect(spawnSync(process.execPath, ['--input-type=module'], options).stdout).toMatch(/^`gh pr diff` refused.*\n$/);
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
  expect(cli(['audit', SAMPLE, '--program', 'nothing']).flat).toContain('no command or hook run that the filters keep');
});

test('each report file holds the findings, and the CSV has one row for each row that they count', () => {
  const cwd = folder();
  const { status } = cli(['audit', SAMPLE, ...['json', 'md', 'csv', 'html'].flatMap((each) => ['-o', `a.${each}`])], {
    cwd,
  });
  const text = (extension) => readFileSync(join(cwd, `a.${extension}`), 'utf8');
  expect(status).toBe(0);
  for (const extension of ['json', 'md', 'csv', 'html']) expect(text(extension)).toContain('skills/reel/SKILL.md');
  expect(text('csv').trimEnd().split('\n')).toHaveLength(1 + 11);
});

test("a transcript's text stays text in the terminal, in Markdown and in CSV", () => {
  const step = fails('reel x --a', 1, 'unknown flag: --a \x1b[2J`<img src=x>` @someone');
  const cwd = folder({ 'in/a.jsonl': session([step]) });
  const { stdout } = cli(['audit', 'in', '-o', 'a.md', '-o', 'a.csv'], { cwd });
  expect(stdout).toContain('unknown flag: --a');
  expect(stdout).not.toContain('\x1b');
  const outsideCode = readFileSync(join(cwd, 'a.md'), 'utf8').replace(/(`+).*?\1/g, '');
  expect(outsideCode).not.toMatch(/<img|@someone/);
  expect(readFileSync(join(cwd, 'a.csv'), 'utf8')).not.toContain('\x1b');
});

test.each([
  [['missing'], 'missing'],
  [['.'], 'No transcript'],
  [[SAMPLE, '-o', 'a.xml'], 'End the name in .html, .md, .csv or .json'],
])('audit %j ends in a clear error', (args, words) => {
  const { status, stderr } = cli(['audit', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
