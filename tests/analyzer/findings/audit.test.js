import { describe, expect, test } from 'vitest';
import { audit } from '../../../analyzer/audit/audit.ts';
import { folder } from '../../support/files.js';
import { fails, prompt, read, run, session, together, tool } from '../../support/session.js';

const auditFiles = (files, options) => audit(['.'], { cwd: folder(files), ...options });
/** Each list of steps is a session of its own. */
const auditOf = (sessions, options) =>
  auditFiles(
    Object.fromEntries(sessions.map((steps, at) => [`s${at}.jsonl`, session(steps, { id: `s${at}` })])),
    options,
  );
const programOf = ({ programs }, wanted) => programs.find(({ name }) => name === wanted);
const refusalsIn = async (...steps) => (await auditOf([steps])).programs.flatMap(({ refusals }) => refusals);
const kinds = ({ findings }) => findings.map(({ kind, subject, count }) => `${kind} ${subject} ${count}`);

const twice = (steps) => [steps, steps];
const OWN = { tools: { reel: [], clip: [] } };

const NO_FAST = fails('reel board --fast', 1, 'Error: unknown flag: --fast');
const stat = (id) => fails(`gh pr diff ${id} --stat`, 1, 'unknown flag: --stat\n\nUsage:  gh pr diff [flags]');

/** A session in the neutral format, which can say exactly what a host records. */
const neutral = (events, id = 'n1') => [{ type: 'timeline', version: 1, host: 'h', session: id }, ...events];
const called = (command, result) => [
  { type: 'call', id: 'c', name: 'sh', tool: 'shell', command },
  { type: 'result', call: 'c', text: '', ...result },
];
const hookRun = (more) => ({
  type: 'hook-run',
  event: 'SessionStart',
  by: './recall.sh',
  outcome: 'ok',
  characters: 0,
  delivered: 0,
  ...more,
});

describe('programs', () => {
  test('a program has its calls, sessions, failures, calls for help and pipes counted', async () => {
    const result = await auditOf([
      [run('reel board && reel dev'), run('reel --help'), run('cd x && reel board | head -3')],
      [fails('reel dev', 1, 'boom'), run('reel board | tee log'), run('ls')],
    ]);
    expect(result.programs).toMatchObject([
      { name: 'reel', calls: 5, sessions: 2, failed: 1, helpCalls: 1, piped: 1, guided: 0, refusals: [] },
    ]);
    expect(result.totals).toMatchObject({ files: 2, sessions: 2, calls: 6, failed: 1, unguided: 1 });
  });

  test('a failed chain of two programs is blamed on neither', async () => {
    const result = await auditOf([[fails('make && reel dev', 2, 'boom')]]);
    expect(result.programs.map(({ failed }) => failed)).toEqual([0, 0]);
    expect(result.totals.failed).toBe(1);
  });

  test('an MCP server is a program', async () => {
    const result = await auditOf([[tool('mcp__film__board', {}), tool('mcp__film__dev', {})]]);
    expect(result.programs).toMatchObject([{ name: 'mcp__film', calls: 2 }]);
  });

  test('a figure that the format does not record is null', async () => {
    const result = await auditFiles({ 'a.jsonl': neutral(called('reel x --a', { text: 'unknown flag: --a' })) });
    expect(result.programs).toMatchObject([{ failed: null, cut: null, refusals: [{ count: 1, recovered: null }] }]);
    expect(result.totals).toMatchObject({ failed: null, unguided: null, hookRuns: null });
  });
});

describe('refusals', () => {
  test('one refused flag is one finding, with what then worked and a sentence for the instructions', async () => {
    const result = await auditOf([
      [stat(7), run('gh pr diff --help'), run('gh pr diff 7 --name-only')],
      [run('ls'), stat(12), run('gh pr diff 12 --name-only 2>&1 | head')],
      [stat(9), run('gh pr view 9 --json files')],
      [stat(3), prompt('Never mind.'), run('gh pr diff 3')],
    ]);
    expect(programOf(result, 'gh').refusals).toEqual([
      {
        message: 'unknown flag: --stat',
        count: 4,
        sessions: 4,
        guided: 0,
        recovered: 3,
        recovery: 'gh pr diff 7 --name-only',
        taughtBy: null,
        file: 's0.jsonl',
        row: 1,
        rows: result.findings[0].rows,
      },
    ]);
    const [finding, ...others] = result.findings;
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ kind: 'refused', count: 4, sessions: 4, wasted: 5 });
    expect(finding.fix).toBe(
      'Add to AGENTS.md or CLAUDE.md: `gh pr diff does not take --stat; run gh pr diff <id> --name-only`.',
    );
    expect(finding.rows.map(({ file, row }) => `${file}:${row}`).join()).toBe(
      's0.jsonl:1,s1.jsonl:3,s2.jsonl:1,s3.jsonl:1',
    );
    expect(finding.rows[0].next.map(({ note }) => note)).toEqual(['help', 'worked']);
  });

  test("a program that may be the user's own gets the line to print", async () => {
    const { findings } = await auditOf(twice([NO_FAST, run('reel board --draft')]));
    expect(findings[0].fix).toContain('end this error with `next: reel board --draft`');
  });

  test.each([
    ['a failing test', fails('npm test', 1, 'FAIL a.test.js\n  expected: unknown flag: --fast')],
    ['a log that is displayed', run('cat log.txt', 'unknown flag: --fast')],
    ['a call for help', run('reel --help', 'Usage: reel [command]')],
  ])('%s is no refusal', async (_, step) => {
    expect(await refusalsIn(step)).toEqual([]);
  });

  test('in a chain, and behind a pipe, the command that was refused is named', async () => {
    const result = await auditOf([[run('make && reel board --fast 2>&1 | tail', 'unknown flag: --fast')]], OWN);
    expect(kinds(result)).toEqual(['refused reel 1']);
  });

  test('a refusal that carries a line is guided', async () => {
    const step = fails('reel board --fast', 1, 'unknown flag: --fast\nnext: reel board --draft');
    expect(await refusalsIn(step)).toMatchObject([{ guided: 1 }]);
  });

  test.each([
    ['sent in the same reply', [together(NO_FAST, run('reel board'))]],
    ['of another verb', [NO_FAST, run('reel publish')]],
    ['that failed', [NO_FAST, fails('reel board', 1, 'boom')]],
    ['past the window', [NO_FAST, ...Array(10).fill(run('make')), run('reel board')]],
  ])('a command %s is no recovery', async (_, steps) => {
    expect(await refusalsIn(...steps)).toMatchObject([{ recovered: 0, recovery: null }]);
  });

  test('a script that works in another folder gets advice that names the folder', async () => {
    const steps = [
      fails('cd web && npm run lint', 1, 'npm error Missing script: "lint"'),
      run('cd /p && npm run lint'),
    ];
    const { findings } = await auditOf([steps, steps]);
    expect(findings[0].fix).toContain("run npm run lint # in the project's top folder");
  });

  test('a missing program is a finding once two sessions met it', async () => {
    const steps = [fails('fd x', 127, 'bash: line 1: fd: command not found'), run('fdfind x')];
    expect(kinds(await auditOf([steps]))).toEqual([]);
    const { findings } = await auditOf([steps, steps]);
    expect(findings).toMatchObject([{ kind: 'not-found', fix: expect.stringContaining('use fdfind`') }]);
  });

  test('a missing wrapper is one finding, whichever programs stood behind it', async () => {
    const timed = (command) => [fails(`timeout 5 ${command}`, 127, 'zsh: command not found: timeout'), run(command)];
    const result = await auditOf([timed('reel dev'), timed('clip cut')]);
    expect(kinds(result)).toEqual(['not-found timeout 2']);
    expect(result.findings[0].fix).toMatch(/what to do without it\.$/);
    expect(programOf(result, 'reel')).toMatchObject({ calls: 1, failed: 0 });
  });

  test.each([
    ['/opt/bin/reel board a/b.html c/d.html --limit 5', 'reel board <path> --limit 5'],
    ['KEY=1 npx reel board "two words" --repo me/film', 'npx reel board <text> --repo <repo>'],
    ['reel board https://example.com/a 4f2a91c', 'reel board <url> <id>'],
  ])('advice made from `%s` holds nothing of that one time', async (worked, line) => {
    const { findings } = await auditOf(twice([NO_FAST, run(worked)]));
    expect(findings[0].fix).toContain(`\`next: ${line}\``);
  });

  test('what only one of several sessions did next is not advised', async () => {
    const { findings } = await auditOf([[stat(1), run('gh pr diff 1 --patch')], [stat(2)], [stat(3)]]);
    expect(kinds(await auditOf([[stat(1)], [stat(2)]]))).toEqual([]);
    expect(findings[0].fix).toMatch(/^Say in AGENTS.md[^`]*$/);
  });

  test('a flag made up to test a program is counted, and is no finding', async () => {
    const result = await auditOf([[fails('reel board --bogus', 1, 'unknown flag: --bogus')]], OWN);
    expect([programOf(result, 'reel').refusals.length, kinds(result)]).toEqual([1, []]);
  });

  test('findings are ranked by their sessions, by how often each met them, and by whose tool it is', async () => {
    const slow = fails('clip cut --slow', 1, 'unknown flag: --slow');
    const result = await auditOf([[NO_FAST, slow, slow, slow, stat(1)], [stat(2)], [stat(3)]], OWN);
    expect(kinds(result)).toEqual(['refused clip 3', 'refused gh 3', 'refused reel 1']);
  });
});

describe('what taught a refused use', () => {
  const SKILL = 'skills/reel/SKILL.md';

  test.each([
    ['with the read tool', read(`/p/${SKILL}`, '     1\t# reel\n     2\tRun `reel board --fast` first.')],
    ['with a shell', run(`sed -n '1,80p' ${SKILL}`, 'Run `reel board --fast` first.')],
    ['for another verb', read(SKILL, '```\nreel dev --fast\n```')],
    ['as a rule', read(SKILL, 'Always pass `--fast` to reel.')],
  ])('a document read %s is named', async (_, step) => {
    const result = await auditOf([[step, NO_FAST]], OWN);
    expect(result.programs[0].refusals[0].taughtBy).toBe(`/p/${SKILL}`);
    expect(result.findings).toMatchObject([{ kind: 'taught-wrong', rows: [{ row: 3, taught: { row: 2 } }] }]);
    expect(result.findings[0].fix).toContain(SKILL);
  });

  test.each([
    ['is read afterwards', [NO_FAST, read(SKILL, 'reel board --fast')]],
    ["holds another program's flag", [read(SKILL, 'Run `reel board && clip cut --fast`.'), NO_FAST]],
    ['holds a longer flag', [read(SKILL, 'reel board --faster'), NO_FAST]],
    ['warns against it', [read(SKILL, 'Never run `reel board --fast`.'), NO_FAST]],
    ['is source code', [read('cli.ts', 'reel board --fast'), NO_FAST]],
    ["holds the flag for another of gh's verbs", [read(SKILL, 'gh pr list --stat'), stat(1)]],
  ])('a file that %s is not blamed', async (_, steps) => {
    expect(await refusalsIn(...steps)).toMatchObject([{ taughtBy: null }]);
  });
});

describe('failures with no line', () => {
  const merge = (id) => [
    fails(`gh pr merge ${id} --squash`, 1, `GraphQL: Squash merges are not allowed for #${id}`),
    run(`gh pr merge ${id} --merge`),
  ];

  test('a failure that one change mended in two sessions is a finding', async () => {
    const { findings } = await auditOf([merge(4), merge(15)]);
    expect(findings).toMatchObject([
      { kind: 'unguided-failure', fix: expect.stringContaining('gh pr merge <id> --merge') },
    ]);
  });

  test('where the same command worked later, the line names what came between', async () => {
    const steps = [fails('reel dev', 1, 'error: the project has no storyboard'), run('reel board'), run('reel dev')];
    expect((await auditOf([steps, steps])).findings[0].fix).toContain('`next: reel board`');
  });

  test('where only a value changed, the line names the verb that told the right one', async () => {
    const steps = [fails('reel cut a1', 1, 'error: no shot "a1" in the film'), run('reel shots'), run('reel cut b7')];
    expect((await auditOf([steps, steps])).findings[0].fix).toContain('`next: reel shots`');
  });

  test.each([
    ['a mended path', [fails('git add a', 1, "fatal: pathspec 'a' did not match any files"), run('git add b')]],
    ['a failing test', [fails('reel test', 1, 'FAIL shots\nerror: 3 is not 4')]],
    ['a failure with a line', [fails('reel dev', 1, 'error: the project has no storyboard\nnext: reel board')]],
  ])('%s is none', async (_, steps) => {
    expect(kinds(await auditOf([steps, steps, steps]))).toEqual([]);
  });
});

describe('lost lines', () => {
  const whole = run('reel board', 'shot 1\nshot 2\nnext: reel dev');

  test('a pipe loses a line only where the verb prints one without it', async () => {
    const result = await auditOf([
      [whole, whole, run('reel list', 'a\nb')],
      [
        run('reel board | head -1', 'shot 1'),
        run('reel board | tail -1', 'next: reel dev'),
        run('reel list | grep a', 'a'),
        run('reel board | head -40', 'no shots yet'),
        run('reel board --json | jq .shots', '2'),
      ],
    ]);
    const lost = result.findings.filter(({ kind }) => kind === 'line-filtered');
    expect(lost).toMatchObject([{ rows: [{ file: 's1.jsonl', row: 1 }] }]);
    expect(lost[0].message).toContain('`head` in 1 of 5 piped calls');
  });

  test('a menu is lost even where a lesser hint comes through', async () => {
    const hint = 'body: cut (use --full to see it all)';
    const view = run('reel view 1', `${hint}\nNext steps:\n- reel ship 1\n- reel drop 1`);
    expect(kinds(await auditOf([[view, run('reel view 2 | grep body', hint)]]))).toEqual(['line-filtered reel 1']);
  });

  test('outputs that the host cut are counted', async () => {
    const events = [...called('reel log', { cut: true }), ...called('reel log -1', { cut: false })];
    const result = await auditFiles(Object.fromEntries([...'abc'].map((id) => [`${id}.jsonl`, neutral(events, id)])));
    expect([result.programs[0].cut, kinds(result)]).toEqual([3, ['output-cut reel 3']]);
  });
});

describe('hooks', () => {
  test('the runs of a hook add up, and its cuts are a finding', async () => {
    const by = 'R="$HOME/plugin"; node "$R/scripts/recall.js" context';
    const cut = hookRun({ by, characters: 12_000, delivered: 2000, cut: true, milliseconds: 40 });
    const result = await auditFiles({ 'a.jsonl': neutral([cut, cut, hookRun({ by, outcome: 'error' })]) });
    expect(result.hooks).toEqual([
      {
        name: by,
        label: 'recall.js context',
        event: 'SessionStart',
        runs: 3,
        sessions: 1,
        spoke: 2,
        cut: 2,
        characters: 24_000,
        delivered: 4000,
        denials: 0,
        unexplained: 0,
        errors: 1,
        milliseconds: 80,
      },
    ]);
    expect(kinds(result)).toEqual(['hook-cut recall.js context 2']);
  });

  test('a denial with no reason leads to the denied call, and is no refusal by the program', async () => {
    const denial = (characters) => [
      ...called('git push', { status: 'denied' }),
      hookRun({ event: 'PreToolUse', by: undefined, outcome: 'denied', characters, delivered: characters }),
    ];
    const events = [...denial(30), ...denial(0), ...called('make', { status: 'ok' })];
    const result = await auditFiles({ 'a.jsonl': neutral(events) });
    expect(result.hooks).toMatchObject([{ name: 'PreToolUse', denials: 2, unexplained: 1, milliseconds: null }]);
    expect(result.programs.map(({ name }) => name)).toEqual(['make']);
    expect(result.findings).toMatchObject([
      { wasted: 1, rows: [{ row: 5, call: 'git push', next: [{ text: 'make' }] }] },
    ]);
  });
});

describe('hooks that fail', () => {
  const failing = (event, by, error) => hookRun({ event, by, outcome: 'error', error });
  const findingsIn = async (runs) => (await auditFiles({ 'a.jsonl': neutral(runs) })).findings;

  test('one missing program is one finding, at whichever event, named or not, with its words or without', async () => {
    const [by, error] = ['"$(cat ~/.bell/node)" -e "ring(1); exit()" # bell-hook', '/bin/sh: 1: /opt/bell: not found'];
    const runs = [
      failing('Stop', by, error),
      failing('Stop', by, 'exit code 127'),
      failing('Notification', undefined, error),
      failing('Notification', undefined, 'exit code 127'),
    ];
    expect(await findingsIn(runs)).toMatchObject([
      { subject: 'bell-hook', count: 4, message: expect.stringContaining('`/opt/bell: not found`') },
    ]);
  });

  test('a hook that seldom fails, or that a person interrupts, makes no finding', async () => {
    const seldom = [...Array(3).fill(failing('SessionStart', './recall.sh', 'boom')), ...Array(40).fill(hookRun())];
    expect(await findingsIn(seldom)).toEqual([]);
    expect(await findingsIn(Array(5).fill(failing('Stop', './a.sh', 'cancelled')))).toEqual([]);
  });
});

describe('what is read', () => {
  test('the calls that a fork copied count once', async () => {
    const original = session([NO_FAST], { id: 'a' });
    const fork = session([NO_FAST, run('reel board')], { id: 'a' }).map((row) => ({ ...row, sessionId: 'b' }));
    const result = await auditFiles({ 'a.jsonl': original, 'b.jsonl': fork });
    expect(result.programs).toMatchObject([{ calls: 2, refusals: [{ count: 1, recovered: 1, file: 'b.jsonl' }] }]);
  });

  test('filters keep one program with its hooks, one verb, or one period', async () => {
    const files = {
      'a.jsonl': session([NO_FAST, stat(1), run('reel dev')], { id: 'a', day: '2026-03-01' }),
      'b.jsonl': session([run('reel dev')], { id: 'b', day: '2026-04-01' }),
      'c.jsonl': neutral([hookRun({}), hookRun({ by: 'npx reel hook' })]),
    };
    const brief = async (options) => {
      const { programs, hooks } = await auditFiles(files, options);
      return [...programs.map(({ name, calls }) => `${name} ${calls}`), ...hooks.map(({ name }) => name)];
    };
    expect(await brief({ programs: ['./bin/reel'] })).toEqual(['reel 3', 'npx reel hook']);
    expect(await brief({ sources: ['reel dev'] })).toEqual(['reel 2']);
    expect(await brief({ since: new Date('2026-03-15') })).toEqual(['reel 1']);
  });

  test('a credential is masked in a call, a refusal, a document and a hook', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const command = `reel login --auth ${token}`;
    const result = await auditFiles(
      {
        'a.jsonl': session([
          read('a.md', command),
          fails(command, 1, `unknown flag: --auth ${token}`),
          run(`reel login ${token}`),
        ]),
        'b.jsonl': neutral([hookRun({ by: command })]),
      },
      OWN,
    );
    expect(kinds(result)).toEqual(['taught-wrong reel 1']);
    expect(JSON.stringify(result)).not.toContain('a1B2');
  });
});
