import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../analyzer/gate/check.ts';
import { isSameText } from '../../analyzer/gate/known.ts';
import { analyzeFiles, BEFORE, cli, fixture, folder } from '../support/files.js';
import { repeated, run, session } from '../support/session.js';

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

describe('a baseline of an earlier release', () => {
  const held = async (files, lines) => {
    const analysis = await analyzeFiles(files, { hints: true });
    return check(analysis, {}, { kind: 'nextline-baseline', version: 1, lines });
  };
  const statuses = async (...given) =>
    (await held(...given)).outcomes.flatMap(({ rule, status }) => (status === 'passed' ? [] : `${rule} ${status}`));
  const allowing = (pattern, longestRun = 5, source = 'reel dev') => ({ source, pattern, longestRun });

  test.each(['baseline-1.json', 'baseline-1-release-0.2.json'])(
    '%s lets its offenders pass, also under other ids',
    (name) => {
      const stored = readFileSync(fixture(`stored/${name}`), 'utf8');
      const renumbered = stored.replace(/"[\da-f]([\da-f]{7})":/g, '"x$1":');
      for (const text of [stored, renumbered]) {
        const result = cli(['check', BEFORE, '--baseline', 'b.json'], { cwd: folder({ 'b.json': text }) });
        expect(result).toMatchObject({ status: 0, flat: expect.stringContaining('4 in the baseline') });
        expect(result.flat).not.toContain('tightened');
      }
    },
  );

  test('a fault that it could not see fails, and the gate says how to renew it', async () => {
    const gate = await held(
      { 'a.jsonl': printing(5, 'reel dev', 'This is going away. Use `reel serve` instead.') },
      {},
    );
    expect(gate.passed).toBe(false);
    expect(gate.notes[0]).toMatch(/was there before.*--update-baseline/);
  });

  test('an offender is known by its text once its source is corrected, and still may get no worse', async () => {
    const lines = { old: allowing('reel strip', 5, 'nix run') };
    expect(await statuses({ 'a.jsonl': repeated(5) }, lines)).toEqual(['repeat known']);
    expect(await statuses({ 'a.jsonl': repeated(6) }, lines)).toEqual(['repeat failed']);
    expect(await statuses({ 'a.jsonl': repeated(4, 'reel ship') }, lines)).toEqual(['repeat failed']);
  });

  test('an entry is no excuse for the same text from a second source', async () => {
    const files = { 'a.jsonl': repeated(5), 'b.jsonl': printing(5, 'reel ship', 'next: reel strip', 'b') };
    expect((await statuses(files, { old: allowing('reel strip') })).sort()).toEqual(['repeat failed', 'repeat known']);
  });

  test('of the entries for the names in one template, the longest run counts', async () => {
    const lines = { a: allowing('reel strip --film dawn', 4), b: allowing('reel strip --film dusk', 6) };
    const printed = (count) => ({ 'a.jsonl': repeated(count, 'reel strip --film <name>') });
    expect([await statuses(printed(6), lines), await statuses(printed(7), lines)]).toEqual([
      ['repeat known'],
      ['repeat failed'],
    ]);
  });

  test.each([
    ['reel show --film <name>', 'reel show --film dawn', true],
    ['reel show --film="<name>".', 'reel show --film="dawn".', true],
    ['reel show <path>', 'reel show <name>', true],
    ['reel show <name> and th…', 'reel show dawn and then more', true],
    ['reel show <name>', 'reel show dawn --all', false],
    ['reel show <name>', 'reel show', false],
    ['reel show --film=<name>', 'reel show --cut=dawn', false],
    ['reel show <name>', 'reel ship dawn', false],
  ])('whether %j and %j are one line is %s', (one, other, isSame) => {
    expect([isSameText(one, other), isSameText(other, one)]).toEqual([isSame, isSame]);
  });
});

test('a dismissed finding is left out and counted, and the same fault of another line is not', () => {
  const cwd = folder({ 'a.jsonl': repeated(5), 'o.jsonl': printing(5, 'mill grind', 'next: mill sift', 'o') });
  const [{ id }] = JSON.parse(cli(['analyze', 'a.jsonl', '--json'], { cwd }).stdout).findings;
  writeFileSync(join(cwd, 'nextline.yaml'), `dismiss: [{ finding: "${id}", why: mended in 2.1 }]`);
  expect(cli(['check', 'a.jsonl'], { cwd })).toMatchObject({
    status: 0,
    flat: expect.stringMatching(/It is dismissed: mended in 2\.1.*\(1 dismissed\)/),
  });
  expect(cli(['check', '.'], { cwd }).flat).toContain('Check failed: 1 fault in 2 lines (1 dismissed).');
});
