import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../analyzer/gate/check.ts';
import { lineId } from '../../analyzer/lines/identity.ts';
import { analyzeFiles, cli, folder } from '../support/files.js';
import { fails, read, repeated, run, session, sessions } from '../support/session.js';

const printing = (count, command, output, id = 's1') => session(Array(count).fill(run(command, output)), { id });

test.each([
  [['--hints'], [], 'made with --hints, and this run has no --hints'],
  [[], ['--hints'], 'made with no --hints, and this run has --hints'],
  [['--marker', 'then do'], [], "made with --marker 'then do', and this run has no --marker"],
  [['--window', '3'], [], 'made with --window 3, and this run has --window 10'],
  [['--expect', 'tidy => make'], [], "made with --expect 'tidy => make'"],
  [['--min-compliance', '80%'], [], 'made with --min-compliance 0.8'],
  [[], ['--max-repeat', '9'], 'made with --max-repeat 3, and this run has --max-repeat 9'],
])('a baseline made with %j refuses a run with %j', (made, now, cause) => {
  const cwd = folder({ 'a.jsonl': repeated(5) });
  const gate = (...flags) => cli(['check', 'a.jsonl', '--baseline', 'b.json', ...flags], { cwd });
  gate(...made, '--update-baseline');
  expect(gate(...now)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('the same settings in another order or spelling are the same', () => {
  const cwd = folder({ 'a.jsonl': repeated(5), 'c.yaml': 'analyze: { marker: [b, a] }\ncheck: { minCompliance: 57 }' });
  const gate = (...flags) => cli(['check', 'a.jsonl', '--baseline', 'b.json', ...flags], { cwd }).status;
  gate('--marker', 'a', '--marker', 'b', '--min-compliance', '0.57', '--update-baseline');
  expect(gate('--config', 'c.yaml')).toBe(0);
});

test('one source is not updated with other settings than the rest were made with', () => {
  const cwd = folder({ 'a.jsonl': repeated(5), 'o.jsonl': printing(5, 'mill grind', 'next: mill sift', 'o') });
  const update = (...flags) => cli(['check', '.', '--baseline', 'b.json', '--update-baseline', ...flags], { cwd });
  update();
  const written = readFileSync(join(cwd, 'b.json'), 'utf8');
  expect([update('--source', 'mill', '--hints').status, readFileSync(join(cwd, 'b.json'), 'utf8')]).toEqual([
    2,
    written,
  ]);
});

test.each([
  ["git's advice inside another tool's output", 'hint: run "git pull" before pushing again'],
  ['conditional advice', 'hint: if this persists, run `reel doctor`'],
])('%s never fails the gate', async (_, output) => {
  const analysis = await analyzeFiles({ 'a.jsonl': printing(12, 'reel ship', output) }, { hints: true });
  expect(analysis.lines.map(({ repeat }) => repeat.longestRun)).toEqual([12]);
  expect(check(analysis, { minCompliance: 0.9 })).toMatchObject({ passed: true, outcomes: [] });
});

describe('under a baseline of release 0.1', () => {
  const statuses = async (files, lines = {}, limits = {}) => {
    const analysis = await analyzeFiles(files, { hints: true, evidence: true });
    const { outcomes } = check(analysis, limits, { kind: 'nextline-baseline', version: 1, lines });
    return outcomes.filter(({ status }) => status !== 'passed').map(({ rule, status }) => `${rule} ${status}`);
  };

  test.each([
    ['a form', printing(5, 'reel dev', 'This verb is going away. Use `reel serve` instead.')],
    ['a wrapper', printing(5, 'direnv exec . reel dev', 'next: reel strip')],
    ['a chain', printing(5, 'reel dev && reel check', 'next: reel strip')],
  ])('a repeat passes that rests on %s which it read otherwise', async (_, rows) => {
    expect(await statuses({ 'a.jsonl': rows })).toEqual(['repeat known']);
  });

  test('a kind of refusal that it did not know passes, and one that it knew fails', async () => {
    const refused = (words) => ({
      'a.jsonl': session([run('reel dev', 'next: reel strip --at start'), fails('reel strip --at start', 2, words)]),
    });
    expect(await statuses(refused("error: invalid value 'start' for '--at'"))).toEqual(['unsatisfiable known']);
    expect(await statuses(refused("error: unknown option '--at'"))).toEqual(['unsatisfiable failed']);
  });

  test('an offender is known by its text once its source is corrected, and still may get no worse', async () => {
    const lines = { [lineId('nix run', 'reel strip')]: { source: 'nix run', pattern: 'reel strip', longestRun: 5 } };
    expect(await statuses({ 'a.jsonl': repeated(5) }, lines)).toEqual(['repeat known']);
    expect(await statuses({ 'a.jsonl': repeated(6) }, lines)).toEqual(['repeat failed']);
    expect(await statuses({ 'a.jsonl': repeated(4, 'reel ship') }, lines)).toEqual(['repeat failed']);
  });

  test('windows of look-arounds, which it called moot, lower no rate, and ignored lines do', async () => {
    const looking = (id) => [
      `look${id}.jsonl`,
      session([run('reel dev', 'next: reel strip'), ...Array(8).fill(read('a.md'))], { id }),
    ];
    const looks = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map(looking));
    const limits = { minCompliance: 0.9 };
    expect(await statuses({ ...sessions(10, () => true), ...looks }, {}, limits)).toEqual(
      Array(2).fill('compliance known'),
    );
    expect(
      await statuses(
        sessions(15, (at) => at < 10),
        {},
        limits,
      ),
    ).toEqual(Array(2).fill('compliance failed'));
  });
});
