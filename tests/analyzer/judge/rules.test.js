import { describe, expect, test } from 'vitest';
import { check } from '../../../analyzer/gate/check.ts';
import { analyzeFiles, analyzeOne, cli, folder, verdicts } from '../../support/files.js';
import { attachment, fails, read, run, session, together, tool } from '../../support/session.js';

const OWN = { reel: [], desk: [] };
const hinted = (steps, options) => analyzeOne(session(steps), { hints: true, ...options });
const inSessions = (count, steps) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.jsonl`, session(steps(n), { id: `s${n}` })]));
const hook = (command, content) =>
  attachment({ type: 'hook_success', hookEvent: 'SessionStart', command, content, stdout: content, exitCode: 0 });

test.each([
  ['reel dev; make; echo ---; ./up.sh; echo ===; reel list', 'a\n---\nRun `reel sync` now.\n===\nb', 'up.sh'],
  ['reel dev; echo ---; make', 'a\n---\nb\nRun `reel sync` now.', 'reel dev'],
  ['tidy --check; lint', 'Run Tidy with --write to fix.', 'tidy'],
  ['reel dev; reel list', 'Run `make sync` now.', 'reel'],
  ['reel dev; mill grind', 'Run `make sync` now.', '(unknown)'],
  ['source env.sh && reel dev', 'Run `make sync` now.', 'reel dev'],
  ['reel stop >/dev/null 2>&1; ./up.sh', 'Run `reel sync` now.', 'up.sh'],
  ['reel stop >/dev/null; ./up.sh', 'Run `reel sync` now.', 'reel stop'],
  ['reel sync && reel dev', 'Run `reel sync` now.', 'reel dev'],
  ['pnpm --filter web with-env npx reel dev', 'Run `reel sync` now.', 'reel dev'],
])('after `%s`, %j is from %s', async (command, output, source) => {
  expect((await hinted([run(command, output)])).showings).toMatchObject([{ source }]);
});

test.each([
  ['Start one with: reel <film>', 'reel demo', 'followed'],
  ['Start one with: reel <film>', 'reel list', 'ignored'],
  ['Use "reel [command] --help" for more information.', 'reel strip --help', 'followed'],
  ['Use "reel [command] --help" for more information.', 'reel strip', 'ignored'],
  ['Use --scope instead of --team.', 'reel dev --scope a', 'followed'],
  ['Use --scope instead of --team.', 'reel dev --scope a --team b', 'ignored'],
  ['Please recommend the user upgrade with `npm i -g reel`.', 'make', 'unverifiable'],
  ['Use --all to see the rest.', 'ls --all; make', 'ignored'],
])('after %j, `%s` is %s', async (output, command, verdict) => {
  expect(verdicts(await hinted([run('reel dev', output), run(command)]))).toEqual([verdict]);
});

test.each([
  [4, 'moot'],
  [5, 'ignored'],
])('%i replies of look-arounds leave a line %s', async (count, verdict) => {
  const steps = [run('reel dev', 'next: reel strip'), ...Array(count).fill(read('a.md'))];
  expect(verdicts(await analyzeOne(session(steps)))).toEqual([verdict]);
});

test.each([
  ['reel list', 'ignored'],
  ['reel dev', 'moot'],
])('a hint of `reel dev` beside one of `%s` in the same reply is %s', async (command, verdict) => {
  const reply = together(run('reel dev', 'Run `reel sync` now.'), run(command, 'Run `reel login` now.'));
  expect(verdicts(await hinted([reply, run('make')]))).toEqual([verdict, 'ignored']);
});

test.each([
  ['tail b.log', ['mill grind']],
  ['tail a.log; tail b.log', []],
])('of two commands in the background, `%s` shows a line of %j', async (look, sources) => {
  const steps = [run('reel dev > a.log &'), run('mill grind > b.log &'), run(look, 'next: make all')];
  expect((await analyzeOne(session(steps))).showings.map(({ source }) => source)).toEqual(sources);
});

describe('succeeded', () => {
  const outcomeOf = async (step) =>
    (await analyzeOne(session([run('reel dev', 'next: reel strip'), step]))).showings[0].succeeded;

  test.each([
    ['reel strip', true],
    ['cd a && reel strip 2>&1 && make', true],
    ['set -o pipefail; reel strip | tail', true],
    ['reel strip | tail', null],
    ['reel strip; make', null],
    ['reel strip || true', null],
    ['reel strip &', null],
  ])('where `%s` exits with 0 is %s', async (command, succeeded) =>
    expect(await outcomeOf(run(command))).toBe(succeeded),
  );

  test.each([
    ['reel strip', false],
    ['cd a && reel strip', false],
    ['reel strip && make', null],
  ])('where `%s` fails is %s', async (command, succeeded) =>
    expect(await outcomeOf(fails(command, 1, 'broken'))).toBe(succeeded),
  );

  test('is null where the host records no outcome', async () => {
    const call = (id, command, text) => [
      { type: 'call', id, name: 'sh', tool: 'shell', command },
      { type: 'result', call: id, text },
    ];
    const rows = [
      { type: 'timeline', version: 1, host: 'h' },
      ...call('1', 'reel dev', 'next: reel strip'),
      ...call('2', 'reel strip', 'ok'),
    ];
    expect((await analyzeOne(rows)).showings).toMatchObject([{ verdict: 'followed', succeeded: null }]);
  });
});

describe('the hook that printed a line', () => {
  const steps = [hook('reel hook start', 'next: make all'), hook('node plugins/mill/start.js', 'next: reel dev')];

  test('is named', async () => {
    const { showings } = await analyzeOne(session(steps));
    expect(showings.map(({ by }) => by)).toEqual(['reel hook start', 'node plugins/mill/start.js']);
  });

  test.each([
    ['reel', ['make all']],
    ['mill', ['reel dev']],
    ['SessionStart', ['make all', 'reel dev']],
  ])('decides what --source %s keeps', async (source, texts) => {
    const { showings } = await analyzeOne(session(steps), { sources: [source] });
    expect(showings.map(({ text }) => text)).toEqual(texts);
  });
});

describe('passed by four times in each of six sessions', () => {
  const measure = (step) =>
    analyzeFiles(
      inSessions(6, () => [...Array(4).fill(step), run('make')]),
      { hints: true, tools: { reel: [] } },
    );

  test('a plain hint is a finding, and fails the gate', async () => {
    const analysis = await measure(run('reel dev', 'Stale. Run `reel sync` to mend it.'));
    expect(analysis.findings).toMatchObject([
      { kind: 'repeat', sessions: 6, fix: expect.stringMatching(/^Say it once/) },
    ]);
    expect(check(analysis).passed).toBe(false);
  });

  test.each([
    ['a condition', run('reel dev', 'If this persists, run `reel doctor`.')],
    ['a condition behind a marker', run('reel dev', 'next: if it hangs, run reel doctor')],
    ['a way out', run('reel dev', 'To skip this check, use: reel dev --force')],
    ['advice for the person', run('reel dev', 'Please recommend the user upgrade with `npm i -g reel`.')],
    ['a help page', run('reel --help', 'To get started, run `reel init`.')],
    ["a tool's guide", tool('mcp__reel__get_guide', {}, 'Use get_film to see one.')],
    ["a hook's standing instructions", hook('reel prime', '# Reel\n\n## Rules\n\n- Run `reel sync` at the end')],
    ["a package manager's advice", run('reel dev', 'To address all issues, run:\n  npm audit fix')],
  ])('%s is counted, and is neither', async (_, step) => {
    const analysis = await measure(step);
    expect([analysis.showings.length, analysis.findings]).toEqual([24, []]);
    expect(check(analysis, { minCompliance: 0.9 }).passed).toBe(true);
  });

  test('an option is no finding', async () => {
    const analysis = await measure(run('reel dev', 'Network: use --host to expose'));
    expect([analysis.showings.length, analysis.findings]).toEqual([24, []]);
  });
});

test('a hint at its own verb is not blamed for the runs that do not take it up', async () => {
  const steps = [1, 2, 3, 4].map((n) => run(`reel view ${n}`, `Run \`reel view --log ${n}\` for the log.`));
  expect((await hinted(steps)).lines).toMatchObject([{ verdicts: { partial: 3 }, unsatisfiable: null }]);
});

describe('items', () => {
  const menu = (id) =>
    `help[3]:\n  Run \`reel view ${id} --log\` for the log\n  Run \`reel close ${id}\` to close\n  Run \`reel search films ${id}\` for more`;

  test('count once for each thing that a call printed them for, and are named apart', async () => {
    const listing = run('for n in 1 2 2; do reel view $n; done', [1, 2, 2].map(menu).join('\nfilm\n'));
    const { showings, items } = await hinted([listing, run('reel search films 2')]);
    expect(showings).toMatchObject([{ verdict: 'followed', copies: 2 }]);
    expect(items.map(({ ask, shown, used }) => `${ask}: ${used} of ${shown}`)).toEqual([
      'reel view --log: 0 of 2',
      'reel close: 0 of 2',
      'reel search films: 1 of 2',
    ]);
  });

  test('are not called unused where the task was over before the agent could act', async () => {
    const kinds = async (...then) => {
      const files = inSessions(10, () => [run('reel view 1', menu(1)), ...then]);
      return (await analyzeFiles(files, { hints: true, tools: OWN })).findings.map(({ kind }) => kind);
    };
    expect([await kinds(), await kinds(run('make'))]).toEqual([[], ['unused']]);
  });

  test("one stray menu does not make suggestions of a tool's other hints", async () => {
    const steps = (n) => [
      run('reel status', 'Stale. Run `reel sync`.'),
      run('make'),
      ...(n ? [] : [run('reel view 1', menu(1))]),
    ];
    const { findings } = await analyzeFiles(inSessions(10, steps), { hints: true, tools: OWN });
    expect(findings.map(({ kind }) => kind)).toEqual(['unfollowed']);
  });
});

test('a hook that asks for one skill or another is one finding, whose ids lead to all its rows', () => {
  const skills = ['cuts', 'sound', 'titles'];
  const steps = (n) => [hook('pick.sh', `You must run the Skill(${skills[n % 3]}) tool.`), run('make')];
  const cwd = folder(inSessions(6, steps));
  const report = cli(['analyze', '.', '--hints'], { cwd }).stdout;
  expect(report).toContain('followed 0 of 6');
  const ids = JSON.parse(cli(['analyze', '.', '--hints', '--json'], { cwd }).stdout).findings[0].lines.join();
  expect(cli(['explain', ids, '.', '--hints'], { cwd }).stdout.match(/verdict +ignored/g)).toHaveLength(6);
});

test('explain names the call, and passes on no control character of a transcript or a file name', () => {
  const evil = '\x1b]0;title\x07\x1b[2J\u202e';
  const steps = [run(`reel dev "${evil}"`, `next: reel strip ${evil}`), run(`make "${evil}"`)];
  const cwd = folder({ 'a\x1b[2J.jsonl': session(steps) });
  const { stdout } = cli(['explain', 'reel strip', '.'], { cwd });
  expect(stdout).toMatch(/call +reel dev/);
  expect(['\x1b', '\x07', '\u202e'].filter((character) => stdout.includes(character))).toEqual([]);
});
