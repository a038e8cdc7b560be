import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parseCommandLine } from '../../../lib/shell/parse.ts';
import { BIN, cli, folder } from '../../support/files.js';

/** `add` prints the file `line`. `sync` takes only --all. */
const TOOL = `case "$*" in
  add) cat line;;
  'add --force') ;;
  'add --as') echo "error: option '--as <name>' argument missing"; exit 2;;
  add*) echo "unknown option '$2'"; exit 2;;
  'sync --all') echo >> synced;;
  sync*) echo "unknown option '$2'"; exit 2;;
  crash) echo 'out of paper'; exit 3;;
  serve) sleep 60;;
  *) echo "unknown command '$1'"; exit 2;;
esac`;

function project(line, scenario = {}, more = {}) {
  const scenarios = [{ name: 'first', commands: ['sh tool.sh add'], ...scenario }];
  const config = { ...more, rehearse: { scenarios, ...more.rehearse } };
  return folder({ 'tool.sh': TOOL, line: `${line}\n`, 'nextline.yaml': JSON.stringify(config) });
}

function rehearse(cwd, ...args) {
  const { status, stdout } = cli(['rehearse', '--json', ...args], { cwd });
  const { scenarios, outcomes } = JSON.parse(stdout);
  return {
    status,
    scenarios,
    tried: scenarios?.[0].steps.flatMap(({ tried = [] }) =>
      tried.map(({ result, command }) => `${result}: ${command}`),
    ),
    failed: outcomes?.filter(({ status }) => status === 'failed').map(({ rule }) => rule),
  };
}

const adding = (times) => ({ commands: Array(times).fill('sh tool.sh add') });
const GOOD = 'next: sh tool.sh sync --all';

test.each([
  [GOOD, ['accepted: sh tool.sh sync --all'], []],
  ['next: sh tool.sh sync --every', ['failed: sh tool.sh sync --every'], ['unsatisfiable']],
  ['next: sh tool.sh crash', ['failed: sh tool.sh crash'], ['rehearsal']],
  ['next: sh tool.sh sync --all [--at [day]]', ['accepted: sh tool.sh sync --all'], []],
  ['next: sh tool.sh sync <flag>', ['not tried: sh tool.sh sync <flag>'], []],
  ['next: run it again with --force', ['accepted: sh tool.sh add --force'], []],
  ['next: run it again with --forced', ['failed: sh tool.sh add --forced'], ['unsatisfiable']],
  ['next: run it again with --as and a name', ['not tried: sh tool.sh add --as'], []],
  ['next: run `rm line`', ['not tried: rm line'], []],
  [
    'Next steps:\n  1. sh tool.sh sync --all\n  2. sh tool.sh push',
    ['accepted: sh tool.sh sync --all', 'failed: sh tool.sh push'],
    ['rehearsal'],
  ],
])('the command of %j is tried', (line, tried, failed) => {
  expect(rehearse(project(line))).toMatchObject({ status: failed.length, tried, failed });
});

test('a line that repeats fails, and its command is tried once', () => {
  expect(rehearse(project(GOOD, adding(3))).status).toBe(0);
  const cwd = project(GOOD, adding(4));
  expect(rehearse(cwd)).toMatchObject({ status: 1, failed: ['repeat'], tried: [expect.any(String)] });
  expect(rehearse(cwd, '--max-repeat', '4').status).toBe(0);
});

test('a try leaves no trace for the next command, and a scenario none in the project', () => {
  const cwd = project(GOOD, { setup: 'echo > synced', commands: ['sh tool.sh add', 'test $(wc -l < synced) = 1'] });
  expect(rehearse(cwd)).toMatchObject({ status: 0, tried: ['accepted: sh tool.sh sync --all'] });
  expect(existsSync(join(cwd, 'synced'))).toBe(false);
});

test('a command that runs until it is stopped was accepted', () => {
  expect(rehearse(project('next: sh tool.sh serve', {}, { rehearse: { timeout: '2s' } })).status).toBe(0);
});

test('placeholders and expect rules are read as the analyzer reads them', () => {
  const placeholders = { rehearse: { placeholders: { flag: '--all' } } };
  const expected = { analyze: { expect: [{ line: 'SHARE THEM', command: 'sh tool.sh sync --all' }] } };
  for (const cwd of [
    project('next: sh tool.sh sync "<flag>"', {}, placeholders),
    project('next: share them', {}, expected),
  ])
    expect(rehearse(cwd).tried).toEqual(['accepted: sh tool.sh sync --all']);
});

test.each([
  ['hint: run `sh tool.sh sync --every`', ['--hints']],
  ['then do: sh tool.sh sync --every', ['--marker', 'then do']],
])('%j needs %j, and without it the scenario has no line and fails', (line, flags) => {
  expect(rehearse(project(line), ...flags).failed).toEqual(['unsatisfiable']);
  expect(rehearse(project(line)).scenarios[0].message).toContain('--hints or --marker');
});

test("a scenario's own command that fails ends it, beside another that passes", () => {
  const scenarios = [
    { name: 'good', ...adding(1) },
    { name: 'bad', commands: ['sh tool.sh gone', 'sh tool.sh add'] },
  ];
  const cwd = project(GOOD, {}, { rehearse: { scenarios } });
  expect(rehearse(cwd, '--out', 'out')).toMatchObject({
    status: 1,
    failed: ['rehearsal'],
    scenarios: [{ outcome: 'finished' }, { name: 'bad', outcome: 'rejected', steps: [{ did: 'sh tool.sh gone' }] }],
  });
  expect([cli(['check', 'out'], { cwd }).status, rehearse(cwd, '--scenario', 'good').status]).toEqual([1, 0]);
});

test('with follow, a scenario goes on from its last line', () => {
  expect(rehearse(project('next: sh tool.sh add', { follow: true }), '--max-repeat', '9')).toMatchObject({
    failed: ['rehearsal'],
    scenarios: [{ outcome: 'loop' }],
  });
});

test('the command that a failure gives writes a baseline, under which only a new fault fails', () => {
  const cwd = project('hint: run `sh tool.sh crash`', adding(4));
  const accept = /^ {2}(nextline rehearse .*)$/m.exec(cli(['rehearse', '--hints'], { cwd }).stdout)[1];
  const words = parseCommandLine(accept).commands[0].args.map(({ text }) => text);
  expect(cli(words, { cwd }).status).toBe(0);
  const baseline = ['--baseline', join(cwd, 'rehearsal-baseline.json')];
  expect(rehearse(cwd, '--hints', ...baseline).status).toBe(0);
  expect(rehearse(project('hint: run `sh tool.sh crash`', adding(5)), '--hints', ...baseline).failed).toEqual([
    'repeat',
  ]);
  expect(cli(['rehearse', ...baseline], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--hints'),
  });
});

test('check fails on the transcript of a rehearsal that went in a loop, unless it is exempt', () => {
  const cwd = project('next: sh tool.sh add');
  expect(cli(['rehearse', '--out', 'r.jsonl', '--', 'sh tool.sh add'], { cwd }).status).toBe(1);
  expect(cli(['check', 'r.jsonl'], { cwd })).toMatchObject({
    status: 1,
    flat: expect.stringMatching(/In a rehearsal, .*3 times.*r\.jsonl:7/),
  });
  const lenient = project('', {}, { check: { exempt: [{ line: 'tool.sh add', rules: ['rehearsal'] }] } });
  expect(cli(['check', join(cwd, 'r.jsonl')], { cwd: lenient }).status).toBe(0);
});

test.each([
  [{ setup: 'echo no seed; false' }, [], 'The setup of the scenario first exited with 1: `no seed`'],
  [{ name: '../up' }, [], 'rehearse.scenarios[0].name'],
  [{ commands: [] }, [], 'needs a command'],
  [{}, ['--scenario', 'other'], 'Choose from first'],
  [{}, ['--scenario', 'first', '--update-baseline'], 'Drop --scenario'],
  [{}, ['--marker', '('], 'cannot be used'],
])('%j with %j is exit 2 with the cause', (scenario, flags, cause) => {
  expect(cli(['rehearse', ...flags], { cwd: project(GOOD, scenario) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('a secret of the environment that a command prints is in neither the transcript nor the report', () => {
  const cwd = project(GOOD, { commands: ['echo "$SHOP_TOKEN"; false'] });
  const { stdout } = cli(['rehearse', '--out', '.'], { cwd, env: { SHOP_TOKEN: 'plain-words-only' } });
  for (const text of [stdout, readFileSync(join(cwd, 'first.jsonl'), 'utf8')]) {
    expect(text).toContain('[masked]');
    expect(text).not.toContain('plain-words-only');
  }
});

test('--keep keeps the copy, and nothing else', () => {
  const TMPDIR = folder();
  const cwd = project(GOOD, { setup: 'echo seed > made' });
  const [{ copy }] = JSON.parse(cli(['rehearse', '--keep', '--json'], { cwd, env: { TMPDIR } }).stdout).scenarios;
  expect([readFileSync(join(copy, 'made'), 'utf8'), readdirSync(TMPDIR).length]).toEqual(['seed\n', 1]);
});

test.each(['SIGINT', 'SIGKILL'])('after %s no copy and no process is left', async (signal) => {
  const [TMPDIR, marks] = [folder(), folder()];
  const command = `echo $$ > ${marks}/new; mv ${marks}/new ${marks}/pid; exec sleep 60`;
  const env = { PATH: process.env.PATH, TMPDIR };
  const child = spawn(process.execPath, [BIN, 'rehearse', '--', command], { cwd: project(GOOD), env });
  const pid = await vi.waitFor(() => Number(readFileSync(join(marks, 'pid'), 'utf8')), 30_000);
  child.kill(signal);
  await once(child, 'exit');
  if (signal === 'SIGINT') expect([child.exitCode, readdirSync(TMPDIR)]).toEqual([130, []]);
  await vi.waitFor(() => expect(readdirSync(TMPDIR)).toEqual([]), 30_000);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
});
