import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gateMarkdown } from '../../../reports/gate/markdown.ts';
import { cli, fixture, folder } from '../../support/files.js';
import { memo } from './memo.js';

const snapshotIn = (cwd) => readFileSync(join(cwd, 'nextline.snap'), 'utf8');
const lastRow = ({ stdout }) => stdout.trimEnd().split('\n').at(-1).trim();
const config = (scenarios, more = {}) =>
  JSON.stringify({
    rehearse: { scenarios: Object.entries(scenarios).map(([name, commands]) => ({ name, commands })), ...more },
  });

test.each([
  ['a misspelt flag', ['status --memo', 'status --meme'], 'memo status --meme launch', ['unsatisfiable']],
  ['an undefined value', [/(?<=--memo ..)argument/, 'values.id'], '--memo undefined', ['rehearsal']],
  ['the same line for ever', ['PARTS[done.length]', 'PARTS[0]'], 'memo draft summary --memo launch', []],
  ['a line one step behind', ['PARTS[done.length]', 'done.at(-1) ?? PARTS[0]'], 'memo draft body --memo launch', []],
  ['no line any more', [/console.log\(due.*/, ''], 'no longer prints `memo draft summary --memo launch`', []],
  ['a misspelt program', ['Next: memo status', 'Next: mmeo status'], 'mmeo status --memo launch', ['rehearsal']],
  ['a placeholder', [/--memo \S\{argument\}/, '--memo <id>'], 'memo status --memo <id>', []],
])('%s fails with a message that names the line', (_, change, named, otherRules) => {
  const cwd = folder(memo(change));
  const result = cli(['rehearse', '-o', 'r.json'], { cwd });
  const failed = JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')).outcomes.filter(
    ({ status }) => status === 'failed',
  );
  expect([result.status, ...failed.map(({ rule }) => rule)]).toEqual([1, 'snapshot', ...otherRules]);
  for (const { message } of failed) expect(message).toContain(named);
  expect([lastRow(result), snapshotIn(cwd)]).toEqual(['nextline rehearse --update-snapshot', memo()['nextline.snap']]);
});

test('a snapshot of version 1 holds with a BOM, CRLF and blank rows, from any folder', () => {
  const stored = readFileSync(fixture('stored/snapshot-1.snap'), 'utf8');
  const cwd = folder({ ...memo(), 'nextline.snap': `\ufeff${stored.replaceAll('\n', ' \r\n\r\n')}` });
  mkdirSync(join(cwd, 'docs'));
  expect(lastRow(cli(['rehearse'], { cwd: join(cwd, 'docs') }))).toMatch(
    /The snapshot holds\. Every line was tried\.$/,
  );
});

test('it is written only with the flag, and then holds what was printed', () => {
  const { 'nextline.snap': expected, ...files } = memo();
  const cwd = folder(files);
  expect(lastRow(cli(['rehearse'], { cwd }))).toBe('next: nextline rehearse --update-snapshot');
  expect(existsSync(join(cwd, 'nextline.snap'))).toBe(false);
  expect([cli(['rehearse', '--update-snapshot'], { cwd }).status, snapshotIn(cwd)]).toEqual([0, expected]);
});

test('paths, times and generated ids are stable, and a line that names the wrong id is not', () => {
  const tool = (shown) => `[ "$1" = add ] || exit 0
    node -p 'Math.random().toString(36).slice(2).replace(/\\d/g, "x")' >> ids
    echo "next: sh t.sh show $(${shown} ids) --in $PWD/out --home $HOME/.t --pid $$ --at $(date -u +%FT%TZ) --wait 30s"`;
  const cwd = folder({ 't.sh': tool('tail -1'), 'nextline.yaml': config({ two: ['sh t.sh add', 'sh t.sh add'] }) });
  const rehearse = (...flags) => cli(['rehearse', ...flags], { cwd, env: { HOME: folder(), TMPDIR: folder() } }).status;
  expect([rehearse('--update-snapshot'), rehearse()]).toEqual([0, 0]);
  expect(snapshotIn(cwd).match(/show .*/g)).toEqual(
    [1, 2].map((id) => `show [ID-${id}] --in [PROJECT]/out --home ~/.t --pid [ANY] --at [TIME] --wait 30s`),
  );
  writeFileSync(join(cwd, 't.sh'), tool('head -1'));
  expect(rehearse()).toBe(1);
});

test('a tool prints the same on a runner, and state outside the copy is named, not masked', () => {
  const tool =
    '[ -z "$CI$1" ] || exit 0; [ -e "$STATE" ] && echo "next: make build" || echo "next: make init"; : > "$STATE"';
  const record = (STATE) => {
    const cwd = folder({ 't.sh': tool, 'nextline.yaml': config({ s: ['sh t.sh'] }, { env: { STATE } }) });
    return cli(['rehearse', '--update-snapshot'], { cwd, env: { CI: 'true' } });
  };
  expect(record('$PROJECT/state').status).toBe(0);
  expect(record(join(folder(), 'state'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('one play gave `make init`, and the next `make build`'),
  });
});

test('a scenario that is new or gone is a difference, and renewing one leaves the others', () => {
  const saying = (text) => [`sh t.sh ${text}`];
  const cwd = folder({
    't.sh': 'echo "next: make $1"',
    'nextline.yaml': config({ a: saying('one'), b: saying('two'), c: saying('three') }),
  });
  cli(['rehearse', '--update-snapshot'], { cwd });
  writeFileSync(join(cwd, 'nextline.yaml'), config({ a: saying('uno'), b: saying('due'), d: saying('four') }));
  expect(cli(['rehearse'], { cwd }).flat).toMatch(
    /d is not in the snapshot yet.*scenario `c`, and the config does not/,
  );
  cli(['rehearse', '--scenario', 'b', '--update-snapshot'], { cwd });
  expect(snapshotIn(cwd).match(/^ +next: .*/gm)).toEqual(['  next: make one', '  next: make due']);
});

test.each([
  ['my notes\n', ['--update-snapshot'], 'nextline.snap is no snapshot'],
  ['', [], 'nextline.snap is no snapshot'],
  ['# nextline snapshot, version 2\n', ['--update-snapshot'], 'Upgrade nextline'],
  ['# nextline snapshot, version 1\n<<<<<<< HEAD\n', [], 'nextline.snap:2: this row is in no scenario'],
  [memo()['nextline.snap'], ['--hints'], 'made with no --hints or --marker, and this run has --hints'],
  [memo()['nextline.snap'], ['--update-snapshot', '--', 'memo new a'], 'Only scenarios have a snapshot'],
])('the file %j with %j is exit 2, and stays', (text, flags, cause) => {
  const cwd = folder({ ...memo(), 'nextline.snap': text });
  expect(cli(['rehearse', ...flags], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(snapshotIn(cwd)).toBe(text);
});

test("a merge's markers are a difference, and renewing drops them", () => {
  const good = memo()['nextline.snap'];
  const cwd = folder({ ...memo(), 'nextline.snap': `${good}=======\n` });
  expect(cli(['rehearse'], { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining('\n-=======\n') });
  expect([cli(['rehearse', '--update-snapshot'], { cwd }).status, snapshotIn(cwd)]).toEqual([0, good]);
});

test('no line breaks out of the diff in a comment, and a long diff is cut inside its fence', () => {
  const diff = ['+  next: ```', ...Array(2000).fill('+  next: @everyone <b>look at this very long line</b>')];
  const outcome = { rule: 'snapshot', status: 'failed', message: 'm', fix: 'f', place: { file: 's', row: 1 }, diff };
  const text = gateMarkdown({ gate: { passed: false, outcomes: [outcome], notes: [] } });
  expect(text.replace(/^````diff\n(?:\+.*\n)+````$/m, '')).not.toMatch(/@|<b>/);
  expect(text.length).toBeLessThan(40_000);
});
