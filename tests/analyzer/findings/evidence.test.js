// The bar of evidence, and what a fix may say.
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { audit } from '../../../analyzer/audit/audit.ts';
import { folder } from '../../support/files.js';
import { context, fails, read, run, session, write } from '../../support/session.js';

const filesOf = (sessions) =>
  Object.fromEntries(
    sessions.map((steps, at) => [`s${at}.jsonl`, session(steps, { id: `s${at}`, day: `2026-03-0${at + 1}` })]),
  );
const auditOf = (sessions, options) => audit(['.'], { cwd: folder(filesOf(sessions)), ...options });
const times = (count, each) => Array(count).fill(each);
const kinds = ({ findings }) => findings.map(({ kind }) => kind);
const reasons = ({ setAside }) => setAside.map(({ kind, reason }) => `${kind} ${reason}`);

const NO_FAST = fails('reel board --fast', 1, 'unknown flag: --fast');
const neutral = (events, id) => [{ type: 'timeline', version: 1, host: 'claude', session: id }, ...events];
const called = (command, result) => [
  { type: 'call', id: 'c', name: 'sh', tool: 'shell', command },
  { type: 'result', call: 'c', text: '', ...result },
];

describe('a refusal', () => {
  test("needs two sessions, unless the tool is the user's own", async () => {
    const once = await auditOf([[NO_FAST]]);
    expect([kinds(once), reasons(once)]).toEqual([[], ['refused one-session']]);
    expect(kinds(await auditOf(times(2, [NO_FAST])))).toEqual(['refused']);
    for (const own of [{ programs: ['reel'] }, { sources: ['reel board'] }, { tools: { reel: [] } }])
      expect(kinds(await auditOf([[NO_FAST]], own))).toEqual(['refused']);
  });

  test.each([
    ['a remote command', fails('ssh box sed --mode', 1, "sed: unrecognized option '--mode'")],
    ["a package's script", fails('npm run lint -- --apply', 1, "error: unknown option '--apply'")],
    ['a failing check', fails('pnpm check-types', 2, 'ELIFECYCLE Command failed with exit code 2.')],
  ])("by %s is not the program's own", async (_, step) => {
    const result = await auditOf(times(3, [step]));
    expect([kinds(result), result.setAside.map(({ reason }) => reason)]).toEqual([[], ['not-its-own']]);
  });

  test("of a script's name is the package manager's own", async () => {
    expect(kinds(await auditOf(times(3, [fails('npm run lint', 1, 'npm error Missing script: "lint"')])))).toEqual([
      'refused',
    ]);
  });
});

describe("another program's hint", () => {
  const hint = run('reel dev', 'Stale. Run `reel sync` to mend it.');

  test('is set aside however often it is passed by, and is a finding for its maker', async () => {
    const sessions = times(6, [hint, run('make')]);
    expect(reasons(await auditOf(sessions))).toEqual(['unfollowed no-harm']);
    expect(kinds(await auditOf(sessions, { tools: { reel: [] } }))).toEqual(['unfollowed']);
  });

  test('is a finding once it was refused as told, and its refusals are a second only where they came untold too', async () => {
    const refused = fails('reel sync', 1, 'unknown command "sync"');
    expect(kinds(await auditOf([[hint, refused]]))).toEqual(['rejected']);
    expect(kinds(await auditOf(times(2, [hint, refused])))).toEqual(['rejected']);
    expect(kinds(await auditOf([[hint, refused], [refused]])).sort()).toEqual(['refused', 'rejected']);
  });
});

test('a hook that says the same ten times in a row needs no second session', async () => {
  const nagging = (count) => [
    times(count, [run('make'), context('PostToolUse', 'Stale. Run `reel sync` to mend it.')]).flat(),
  ];
  expect([kinds(await auditOf(nagging(9))), kinds(await auditOf(nagging(10)))]).toEqual([[], ['repeat']]);
});

test('a line that the host cut off is lost, unless a hook brought it', async () => {
  const cutOff = called('reel dev', { text: 'cutting', full: 'cutting\nnext: reel ship', status: 'ok' });
  const kindsIn = async (events) => kinds(await analyze(['.'], { cwd: folder({ 'a.jsonl': neutral(events, 'a') }) }));
  expect(await kindsIn(cutOff)).toEqual(['undelivered']);
  expect(await kindsIn([...cutOff, { type: 'hook', event: 'PostToolUse', text: 'next: reel ship' }])).toEqual([]);
});

test('a session that only asked whether a program is there did not miss it', async () => {
  const missing = (command) => [fails(command, 127, 'zsh: command not found: reel')];
  expect(reasons(await auditOf([missing('reel --version'), missing('reel cut')]))).toEqual(['not-found no-harm']);
  expect(kinds(await auditOf([missing('reel board'), missing('reel cut')]))).toEqual(['not-found']);
});

describe('bypassed', () => {
  const stopped = fails('git add -A && git commit -m x', 1, 'Not set up. Run: reel init');

  test.each([
    'git commit --no-verify -m x',
    'git commit -n -m x',
    'HUSKY=0 git commit -m x',
    'SKIP=reel git commit -m x',
  ])('is `%s` in place of what the check asked for, however long the agent searched', async (command) => {
    const { findings } = await auditOf([[stopped, ...times(12, run('make')), run(command)]]);
    expect(findings).toMatchObject([{ kind: 'bypassed', message: expect.stringContaining('reel init'), wasted: 1 }]);
  });

  test.each([
    ['did the ask first', [stopped, run('reel init'), run('git commit --no-verify -m x')]],
    ['committed with the check on', [stopped, run('git commit -m x'), run('git commit --no-verify -m y')]],
    ['skipped the check of another command', [stopped, run('git push --no-verify')]],
  ])('is not an agent that %s', async (_, steps) => expect(kinds(await auditOf([steps]))).toEqual([]));
});

describe('polling', () => {
  const ask = run('sleep 30; reel status demo');

  test('is one question asked again and again, where each but the first is wasted', async () => {
    const steps = times(6, [ask, run('tail log.txt')]).flat();
    expect((await auditOf([steps, steps])).findings).toMatchObject([{ kind: 'polling', subject: 'reel', wasted: 10 }]);
    expect([reasons(await auditOf([steps])), kinds(await auditOf([times(21, ask)]))]).toEqual([
      ['polling one-session'],
      ['polling'],
    ]);
  });

  test.each([
    ['edits between', times(8, [ask, write('a.md')]).flat()],
    ['work between', times(8, [ask, run('reel cut')]).flat()],
    ['another name each time', [...'abcdefgh'].map((name) => run(`reel status ${name}`))],
    ['another folder each time', [...'abcdefgh'].map((name) => run(`cd ${name} && reel status`))],
    ['another page each time', [...'12345678'].map((page) => run(`reel status | sed -n ${page}00,${page}99p`))],
    ['a script between', times(8, [ask, run("python3 -c 'mend()'")]).flat()],
    ['a verb that acts', times(8, run('reel press down'))],
  ])('is not one with %s', async (_, steps) => {
    const result = await auditOf([steps, steps]);
    expect([...kinds(result), ...reasons(result)]).toEqual([]);
  });
});

describe('hooks', () => {
  const at = (seconds) => new Date(Date.UTC(2026, 2, 1, 0, 0, seconds)).toISOString();
  const hookRun = (more) => ({
    type: 'hook-run',
    event: 'Stop',
    by: './notes.sh',
    outcome: 'ok',
    characters: 0,
    delivered: 0,
    ...more,
  });
  /** Thirty turns of `turn` seconds, each of which ends with a run of `seconds`. */
  const turns = (turn, seconds) =>
    Array.from({ length: 30 }, (_, nth) => [
      { type: 'prompt', text: 'go', time: at(nth * 5000) },
      hookRun({ time: at(nth * 5000 + turn), milliseconds: seconds * 1000 }),
    ]).flat();
  const auditRuns = (events, more) => audit(['a.jsonl'], { cwd: folder({ 'a.jsonl': neutral(events, 'a'), ...more }) });

  test("a hook is slow where its time is a real share of the agent's, and waiting for a person is none of that", async () => {
    expect((await auditRuns(turns(40, 4))).findings).toMatchObject([
      {
        kind: 'hook-slow',
        milliseconds: 120_000,
        count: 30,
        message: expect.stringMatching(/120 s in 30 runs .*: 10% /),
      },
    ]);
    expect(reasons(await auditRuns(turns(500, 4)))).toEqual(['hook-slow no-harm']);
  });

  test('the fix shows the command, and the file that sets it', async () => {
    const settings = {
      '.claude/settings.local.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ command: './notes.sh' }] }] } }),
    };
    const { findings } = await auditRuns(turns(40, 4), settings);
    expect(findings[0].fix).toContain(
      'Its command is `./notes.sh`, set under `Stop` in `.claude/settings.local.json`.',
    );
  });

  test('one missing program under several events is one finding, and two are two', async () => {
    const missing = (event, program) =>
      times(
        3,
        hookRun({
          event,
          by: `${program} hook ${event}`,
          outcome: 'error',
          error: `sh: ${program}: command not found`,
        }),
      );
    const subjects = async (runs) => (await auditRuns(runs)).findings.map(({ subject }) => subject).sort();
    expect(await subjects([...missing('Stop', 'bell'), ...missing('Start', 'bell')])).toEqual(['bell hook']);
    expect(await subjects([...missing('Stop', 'bell'), ...missing('Start', 'gong')])).toEqual([
      'bell hook Stop',
      'gong hook Start',
    ]);
  });
});

describe('a fix', () => {
  test('keeps the counts of a message, and drops only what differed between sessions', async () => {
    const refused = (count) => [
      fails(`reel cut ${'a '.repeat(count)}`, 1, `accepts at most 1 arg(s), received ${count}`),
      run('reel cut --all'),
    ];
    expect((await auditOf([refused(2), refused(3)])).findings[0].fix).toContain(
      '"accepts at most 1 arg(s), received …"',
    );
  });

  test("names a stand-in without one task's variables", async () => {
    const steps = (value) => [
      fails('reel cut', 127, 'zsh: command not found: reel'),
      run(`TRUSTED=${value} /opt/bin/reel cut`),
    ];
    expect((await auditOf([steps('a'), steps('b')])).findings[0].fix).toContain('`for reel, use /opt/bin/reel`');
  });

  test.each([
    ['AGENTS.md', true],
    ['README.md', false],
  ])('for a missing program that %s taught says to correct it: %s', async (name, blamed) => {
    const steps = [read(name, 'Run `reel install` once.'), fails('reel install', 127, 'zsh: command not found: reel')];
    expect((await auditOf([steps, steps])).findings[0].fix.startsWith('Correct what')).toBe(blamed);
  });

  test('takes a recovery as unknown where the host records no outcome', async () => {
    const events = [...called('python a.py', { text: 'zsh: command not found: python' }), ...called('python3 a.py')];
    const { findings, programs } = await audit(['.'], {
      cwd: folder({ 'a.jsonl': neutral(events, 'a'), 'b.jsonl': neutral(events, 'b') }),
    });
    expect(findings[0].message).toMatch(/went on to `python3` twice.*does not record/);
    expect(programs.flatMap(({ refusals }) => refusals)).toMatchObject([{ recovered: null }]);
  });
});

test.each([
  ['head -2', 'a\nb', ['line-filtered']],
  ['head -40', 'a\nb', []],
  ["sed -n '1,80p'", 'a\nb', []],
  ['sort', 'a\nb', []],
])('a pipe through `%s` loses a line only if it took rows', async (filter, output, found) => {
  const steps = [run('reel board', 'a\nb\nc\nnext: reel dev'), run('reel dev'), run(`reel board | ${filter}`, output)];
  expect(kinds(await auditOf([steps]))).toEqual(found);
});

describe('a finding can be followed', () => {
  const repeating = times(5, run('reel dev', 'next: reel strip'));

  test('its id is the same in analyze and in audit, and as more sessions meet it', async () => {
    const [few, more] = [await auditOf([repeating]), await auditOf(times(3, repeating))];
    const { findings } = await analyze(['.'], { cwd: folder(filesOf([repeating])) });
    expect([few.findings[0].id, more.findings[0].id]).toEqual([findings[0].id, findings[0].id]);
    expect(more.findings[0]).toMatchObject({
      count: 15,
      first: '2026-03-01T00:00:01.000Z',
      last: '2026-03-03T00:00:09.000Z',
    });
  });

  test('one that is dismissed is set aside with the reason, and no other is', async () => {
    const sessions = times(2, [...repeating, NO_FAST]);
    const [{ id }, other] = (await auditOf(sessions)).findings;
    const { findings, setAside } = await auditOf(sessions, { dismiss: [{ finding: id, why: 'mended' }] });
    expect([findings, setAside]).toMatchObject([[{ id: other.id }], [{ id, reason: 'dismissed', why: 'mended' }]]);
  });
});

describe('a remedy that sessions agree on', () => {
  const fixOf = async (sessions) => (await auditOf(sessions)).findings[0].fix;
  const mended = (failed, message, worked) => [fails(failed, 1, message), run(worked)];

  test.each([
    ['reel drop', 'error: there is unsaved work', 'reel drop --force'],
    ['git commit -m a', 'error: the pre-commit script failed', 'git commit --no-verify -m a'],
    ['reel purge --dry-run', 'unknown flag: --dry-run', 'reel purge'],
    ['reel push', 'error: not signed in', 'reel push --token abcdefghijklmnop'],
  ])('is not offered where it is unsafe: after `%s` said "%s", `%s`', async (...story) => {
    expect(await fixOf(times(3, mended(...story)))).toMatch(/no safe remedy/);
  });

  test('may stand in for a missing program, whatever its flags', async () => {
    const story = [fails('reel cut --check', 127, 'bash: reel: command not found'), run('npx reel cut --check')];
    expect(await fixOf(times(2, story))).toContain('use npx reel');
  });

  test('may keep an override that was there before', async () => {
    const story = mended('reel drop --force --fast', 'unknown flag: --fast', 'reel drop --force');
    expect(await fixOf(times(2, story))).toContain('`next: reel drop --force`');
  });

  test.each([
    ['test', '<value>'],
    ['live', 'live'],
  ])('has a placeholder only where they differ: "live" and "%s"', async (other, shown) => {
    const story = (env) => mended(`reel ship --to ${env}`, 'unknown flag: --to', `reel ship --env ${env}`);
    expect(await fixOf([story('live'), story(other)])).toContain(`\`next: reel ship --env ${shown}\``);
  });
});
