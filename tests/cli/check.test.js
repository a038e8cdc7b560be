import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { AFTER, BEFORE, cli, folder, jsonl } from '../support/files.js';
import { fails, repeated, run, session, sessions } from '../support/session.js';

const status = (files, ...flags) => cli(['check', '.', ...flags], { cwd: folder(files) }).status;

test('the gate fails on the story before, and passes after', () => {
  const before = cli(['check', BEFORE]);
  expect(before.status).toBe(1);
  expect(before.flat).toMatch(
    /13 of 13 times.*The limit is 3 in a row\..*session\.jsonl:82.*0 of 6.*--update-baseline.*Check failed: 4 faults/,
  );
  expect(cli(['check', AFTER])).toMatchObject({ status: 0, stdout: 'Check passed: 11 lines, no fault.\n' });
});

test('a refusal is blamed on the command that was refused, also where the line opens with a file', () => {
  const line = run('reel init', 'Next steps:\n  1. Write plan.md\n  2. reel new');
  const cwd = folder({ 'a.jsonl': session([line, fails('reel new', 2, "error: unknown command 'new'")]) });
  expect(cli(['check', '.'], { cwd }).flat).toContain('0 of 1 runs of `reel new` as told');
});

test('a run passes up to the limit', () => {
  expect([
    status({ 'a.jsonl': repeated(3) }),
    status({ 'a.jsonl': repeated(4) }),
    status({ 'a.jsonl': repeated(4) }, '--max-repeat', '4'),
  ]).toEqual([0, 1, 0]);
});

test('compliance counts only when asked for, and with enough showings', () => {
  const half = (count) => sessions(count, (index) => index % 2);
  expect([
    status(half(10)),
    status(half(10), '--min-compliance', '0.5'),
    status(half(10), '--min-compliance', '51%'),
  ]).toEqual([0, 0, 1]);
  expect(cli(['check', '.', '--min-compliance', '90'], { cwd: folder(half(4)) })).toMatchObject({
    status: 0,
    flat: expect.stringContaining('too few to tell'),
  });
});

test('limits and exemptions can live in nextline.yaml', () => {
  const withConfig = (text, ...flags) =>
    status({ 'a.jsonl': repeated(5), 'nextline.yaml': `check: ${text}` }, ...flags);
  expect([withConfig('{ maxRepeat: 5 }'), withConfig('{ maxRepeat: 5 }', '--max-repeat', '4')]).toEqual([0, 1]);
  expect([
    withConfig('{ exempt: [{ line: reel strip }] }'),
    withConfig('{ exempt: [{ line: reel strip, rules: [compliance] }] }'),
  ]).toEqual([0, 1]);
  expect(withConfig('{ baseline: missing.json }')).toBe(2);
});

test('a gate that measured nothing does not pass', () => {
  expect(status({ 'a.jsonl': session([run('make')]) })).toBe(2);
  expect(status({ 'a.jsonl': session([run('make')]) }, '--update-baseline')).toBe(2);
});

test('a report takes the place of neither the baseline nor a transcript', () => {
  const cwd = folder({ 'runs/a.json': repeated(6) });
  cli(['check', 'runs', '--baseline', 'b.json', '--update-baseline'], { cwd });
  const withOutput = (file) => cli(['check', 'runs', '--baseline', 'b.json', '-o', file], { cwd }).status;
  expect(['./b.json', 'runs/a.json', 'runs/report.json', 'runs/report.json'].map(withOutput)).toEqual([2, 2, 0, 0]);
});

describe('a baseline', () => {
  test('keeps the other sources when one is updated', () => {
    const other = session(Array(5).fill(run('mill grind', 'next: mill sift')), { id: 'o' });
    const cwd = folder({ 'a.jsonl': repeated(6), 'o.jsonl': other });
    const gate = (...flags) => cli(['check', '.', '--baseline', 'b.json', ...flags], { cwd });
    gate('--update-baseline');
    gate('--update-baseline', '--source', 'mill');
    expect(gate().status).toBe(0);
    expect(gate('--source', 'mill').stdout).not.toContain('tightened');
  });

  test('is written by the command that a failure gives, and then holds the line', () => {
    const cwd = folder({ 'my runs/a.jsonl': repeated(6, 'reel strip films/a/p.html') });
    const accept = /^ {2}(nextline check .*)$/m.exec(cli(['check', 'my runs'], { cwd }).stdout)[1];
    expect(
      cli(
        parseCommandLine(accept).commands[0].args.map(({ text }) => text),
        { cwd },
      ).status,
    ).toBe(0);
    const { kind, version, lines } = JSON.parse(readFileSync(join(cwd, 'nextline-baseline.json'), 'utf8'));
    expect([kind, version, Object.values(lines)]).toEqual([
      'nextline-baseline',
      1,
      [{ source: 'reel dev', pattern: 'reel strip <path>', longestRun: 6 }],
    ]);

    const checkOf = (rows) => {
      writeFileSync(join(cwd, 'my runs/a.jsonl'), jsonl(rows));
      return cli(['check', 'my runs', '--baseline', 'nextline-baseline.json'], { cwd });
    };
    expect(checkOf(repeated(6, 'reel strip films/b/p.html'))).toMatchObject({
      status: 0,
      flat: expect.not.stringContaining('tightened'),
    });
    expect(checkOf(repeated(7, 'reel strip films/b/p.html'))).toMatchObject({
      status: 1,
      flat: expect.stringContaining('The baseline allows 6 in a row'),
    });
    expect(checkOf(repeated(4, 'reel other'))).toMatchObject({
      status: 1,
      flat: expect.stringContaining('The baseline does not list it'),
    });
    for (const count of [5, 1])
      expect(checkOf(repeated(count, 'reel strip films/b/p.html'))).toMatchObject({
        status: 0,
        flat: expect.stringContaining('can be tightened'),
      });
  });

  test('holds compliance at what it was', () => {
    const flags = ['--min-compliance', '0.9', '--baseline', join(folder(), 'b.json')];
    const following = (count) => sessions(10, (index) => index < count);
    expect([
      status(following(5), ...flags, '--update-baseline'),
      status(following(6), ...flags),
      status(following(4), ...flags),
    ]).toEqual([0, 0, 1]);
  });

  test.each([
    [undefined, 'it does not exist'],
    ['{ torn', 'not valid JSON'],
    ['{"version":1}', 'not a nextline baseline'],
    ['{"kind":"nextline-baseline","version":2}', 'Upgrade nextline'],
    ['{"kind":"nextline-baseline","version":"1"}', 'must be the number 1'],
    ['{"kind":"nextline-baseline","version":1,"settings":{"hints":1}}', '"settings" are malformed'],
    ['{"kind":"nextline-baseline","version":1,"lines":{"a":{"longestRun":"9"}}}', '"a" is malformed'],
  ])('holding %j is exit 2', (content, cause) => {
    const result = cli(['check', AFTER, '--baseline', 'b.json'], { cwd: folder(content && { 'b.json': content }) });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(new RegExp(`b\\.json.*${cause}`)) });
  });

  test('never replaces a file of another kind', () => {
    const cwd = folder({ 'package.json': '{"name":"x"}' });
    expect(cli(['check', BEFORE, '--baseline', 'package.json', '--update-baseline'], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, 'package.json'), 'utf8')).toBe('{"name":"x"}');
  });
});

test('on GitHub Actions it annotates, adds to the summary, and lets no transcript give a command', () => {
  const cwd = folder({ 'a,b.jsonl': repeated(4, 'reel strip 100% ##[error]x'), summary: 'earlier\n' });
  const rows = cli(['check', '.'], { cwd, env: { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary') } })
    .stdout.trim()
    .split('\n');
  const token = /^::stop-commands::(.+)$/.exec(rows[0])[1];
  expect(rows.slice(-2)).toEqual([
    `::${token}::`,
    expect.stringMatching(/^::error file=a%2Cb\.jsonl,line=2,title=nextline%3A repeat::.*4 of 4.*%0A/),
  ]);
  expect(readFileSync(join(cwd, 'summary'), 'utf8')).toMatch(/^earlier\n## nextline: Check failed/);
});

test('what is published holds no home path', () => {
  const HOME = folder({ 'runs/a.jsonl': repeated(4, 'reel strip /Users/ada/film.html'), summary: '' });
  const env = { HOME, GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(HOME, 'summary') };
  const cwd = folder();
  const { stdout } = cli(['check', join(HOME, 'runs'), '-o', 'r.md'], { cwd, env });
  const files = [env.GITHUB_STEP_SUMMARY, join(cwd, 'r.md')].map((file) => readFileSync(file, 'utf8'));
  for (const text of [/^::error .*/m.exec(stdout)[0], ...files]) {
    expect(text).toContain('~/runs/a.jsonl:2');
    expect([text.includes(HOME), text.includes('/ada')]).toEqual([false, false]);
  }
});

const annotations = (args, cwd, GITHUB_WORKSPACE) =>
  cli(['check', ...args], { cwd, env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE } }).stdout.match(/^::error .*/gm);

test('an annotation has its path in the workspace, or none, and no escape from a file name', () => {
  const workspace = folder({ 'app/\x1b[31mred.jsonl': repeated(4) });
  const [inside] = annotations([join(workspace, 'app')], join(workspace, 'app'), workspace);
  expect(inside).toMatch(/^::error file=app\/red\.jsonl,line=2,/);
  expect(inside).not.toContain('\x1b');
  expect(annotations(['.'], workspace, folder())[0]).toMatch(/^::error title=/);
});

test.each([
  [10, 'title=nextline%3A repeat'],
  [13, 'And 4 more faults'],
])('%i failures make ten annotations', (count, last) => {
  const one = (at) => [`${at}.jsonl`, repeated(4, `reel ${'x'.repeat(at + 1)} --cuts`, { id: `s${at}` })];
  const rows = annotations(['.'], folder(Object.fromEntries(Array.from({ length: count }, (_, at) => one(at)))));
  expect([rows.length, rows.at(-1)]).toEqual([10, expect.stringContaining(last)]);
});
