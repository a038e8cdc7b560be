import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { afterAll, describe, expect, test } from 'vitest';
import { runCli } from '../../cli/program.ts';
import { REPOSITORY, removeProjects } from '../hooks/project.js';
import { GRIND, Grinder, ran, scores } from './grinder.js';

afterAll(removeProjects);

const logged = (project, file) => readFileSync(join(project.env.LOG, file), 'utf8').trim().split('\n');
const noting = (words) => ({ run: `echo "${words}" >> "$LOG/seen"; sh agent.sh` });

test('an agent that only does what it is told scores 0 of 8 without the line and 8 of 8 with it, which compare calls better', () => {
  const project = new Grinder({ runs: 8 });
  project.commit();
  const reports = ['md', 'html', 'json'].map((extension) => join(project.scratch, `trial.${extension}`));
  const { status, stderr, result } = project.run(...reports.flatMap((file) => ['-o', file]));
  expect(status).toBe(0);
  expect(scores(result)).toEqual(['silent 0/8', 'told 8/8']);
  expect(result.variants[1]).toMatchObject({
    verdict: 'better',
    decisive: true,
    advice: null,
    measures: { compliance: { mean: 1 }, repeats: { mean: 0 }, calls: { mean: 2 }, tokens: { mean: 220 } },
  });
  expect(ran(stderr).slice(0, 4)).toEqual(['silent/grind-1', 'told/grind-1', 'told/grind-2', 'silent/grind-2']);
  expect(stderr).toContain('(2,640 tokens so far)');
  expect(project.read(result.runs[1].transcript)).toContain('next: sh tool.sh finish');
  expect(project.json('compare', join(project.out, 'silent'), join(project.out, 'told')).verdict).toBe('better');
  // The stand-in gives every run the same session id.
  expect(project.json('analyze', join(project.out, 'told')).totals).toMatchObject({ showings: 8, sessions: 8 });
  expect(project.json('audit', project.out).totals).toMatchObject({ calls: 24, sessions: 16 });

  const [markdown, page, json] = reports.map((file) => readFileSync(file, 'utf8'));
  expect(markdown).toContain('| success | 0 of 8 (0% to 32%) | 8 of 8 (68% to 100%) |');
  expect(markdown).toContain('| success (decides) | +100 points | +53 to +100 | `·······│···━━━●` |');
  expect(markdown).toContain('| calls | +1 | +1 to +1 | `●······│·······` |');
  expect(project.cli(['trial', '--report', '--out', project.out]).stdout).toMatch(/\+53 to \+100 +·{7}│···━━━●\n/);
  expect(page).toMatch(/^<!doctype html>/i);
  expect(JSON.parse(json)).toEqual(result);
  expect(project.git('status', '--short', '--ignored')).toBe('');
  expect(project.leftovers()).toEqual([]);
});

describe('before it spends anything', () => {
  test('a dry run lists the runs and the command, and writes nothing', () => {
    const project = new Grinder({ agent: 'claude', allow: ['Edit'], variants: { a: {}, b: { model: 'haiku' } } });
    const { status, stdout } = project.cli(['trial', '--dry-run']);
    expect(status).toBe(0);
    expect(stdout).toContain('4 runs of claude to start');
    expect(stdout).toMatch(/b: claude --print .* --allowedTools Edit --model haiku\n {2}a\/grind-1\n {2}b\/grind-1\n/);
    expect(existsSync(project.path('.nextline'))).toBe(false);
    expect(project.run('--dry-run', '--shard', '2/2').result.toStart).toHaveLength(2);
  });

  test('with no terminal to ask at, it needs --yes', () => {
    const project = new Grinder();
    const { status, stderr } = project.cli(['trial', '--out', project.out]);
    expect([status, existsSync(project.out)]).toEqual([2, false]);
    expect(stderr).toContain('A copy is no sandbox');
    expect(stderr).toContain('Add --yes to start 4 runs');
  });

  test.each([
    ['Y\n', 4],
    ['\n', 0],
    ['no\n', 0],
    ['', 0],
  ])('at a terminal, the answer %j starts %i runs', async (answer, count) => {
    const project = new Grinder();
    const said = [];
    const output = { write: (text) => said.push(text) };
    const stdin = Object.assign(new PassThrough().end(answer), { isTTY: true });
    const io = { cwd: () => project.root, env: project.env, stdin, stdout: output, stderr: output };
    await runCli(['trial', '--out', project.out], io);
    expect(said).toContain('Start 4 runs? [y/N] ');
    expect(project.stored()).toHaveLength(count);
  });

  test.each([
    [{ agent: 'claud' }, /trial\.agent: needs one of .*Did you mean "claude"/],
    [{ agent: 'gemini' }, /gemini is not on the PATH\. Install it: npm/],
    [{ agent: 'codex', allow: ['Bash'] }, /trial\.allow: needs one of read-only, workspace-write/],
    [{ agent: 'claude', allow: ['--yolo'] }, /trial\.allow: .*trial\.args/],
    [{ allow: ['Bash'] }, /trial\.allow: has no effect/],
    [{ personal: true }, /trial\.personal: has no effect/],
    [{ runs: 0 }, /trial\.runs: needs 1 or more/],
    [{ timeout: 30 }, /trial\.timeout: needs a unit/],
    [{ budget: 'lots' }, /trial\.budget: needs a number of tokens/],
    [{ measure: 'token' }, /trial\.measure: .*Did you mean "tokens"/],
    [{ measure: 'success', tasks: [{ name: 'a', prompt: 'Go.' }] }, /trial\.measure: .*no task has a check/],
    [{ tasks: [] }, /trial\.tasks: needs a task/],
    [{ tasks: [{ name: 'a' }] }, /trial\.tasks\[0\]\.prompt is missing/],
    [{ tasks: [GRIND, { ...GRIND, name: 'Grind' }] }, /trial\.tasks\[1\]\.name: is used twice/],
    [{ variants: { only: {} } }, /trial\.variants: needs two or more/],
    [{ variants: { a: {}, '../b': {} } }, /trial\.variants.*b.*: names a folder/],
    [{ variants: { a: {}, 2: {} } }, /start it with a letter/],
    [{ variants: { a: {}, b: { setpu: 'x' } } }, /unknown key "setpu" in trial\.variants\.b\. Did you mean "setup"/],
    [{ variants: { a: {}, b: { ref: 'nowhere' } } }, /trial\.variants\.b\.ref: git knows no commit "nowhere"/],
  ])('the config %j is refused with its key and the fix', (trial, message) => {
    const project = new Grinder(trial);
    const { status, stderr } = project.run();
    expect(stderr).toMatch(message);
    expect([status, existsSync(project.out)]).toEqual([2, false]);
  });

  test.each([
    [['--shard', '3/2'], 'such as 2/4'],
    [['--budget', '$5'], '--budget needs a number of tokens'],
    [['-o', 'trial.csv'], 'End the name in .html, .md or .json'],
    [['--out', '.'], 'Give a folder of its own'],
    [['--out', 'tool.sh'], 'Give a folder of its own'],
    [['--merge', 'nowhere'], 'Cannot merge nowhere'],
    [['--report'], 'holds no run of this trial'],
  ])('the flags %j are refused', (flags, message) => {
    const project = new Grinder();
    const { status, stderr } = project.run(...flags);
    expect(stderr).toContain(message);
    expect([status, project.stored()]).toEqual([2, []]);
  });
});

describe('the copy', () => {
  test("is fresh for each run, set up by the variant and then the task, and holds no trial's results", () => {
    const project = new Grinder({
      agent: noting('$NEXTLINE_MODEL $(echo $(cat order; ls -d *s))'),
      model: 'small',
      tasks: [{ ...GRIND, setup: 'echo task >> order; touch seeds' }],
      variants: { a: null, b: { setup: 'echo variant >> order', model: 'large' } },
    });
    for (const out of ['results', 'others']) expect(project.run('--out', out, '--runs', '1').status).toBe(0);
    expect(logged(project, 'seen')).toEqual(Array(2).fill(['small task seeds', 'large variant task seeds']).flat());
  });

  test('takes what is written to its packages and through its links, so that the project stays as it was', () => {
    const project = new Grinder({ agent: { run: 'echo new | tee node_modules/a/index.js > link; sh agent.sh' } });
    project.write({ 'node_modules/a/index.js': 'old', 'data.txt': 'old' });
    symlinkSync(project.path('data.txt'), project.path('link'));
    expect(project.run().status).toBe(0);
    expect(['node_modules/a/index.js', 'data.txt'].map(project.read)).toEqual(['old', 'old']);
  });

  test("of a variant with a ref has that commit's files and the installed packages", () => {
    const project = new Grinder({ agent: noting('$(echo $(cat version; ls -d n*))'), runs: 1 });
    project.write({ version: 'one\n', '.gitignore': 'node_modules\n', 'node_modules/a': '' });
    project.configure({ variants: { old: { ref: project.commit() }, now: {} } });
    project.write({ 'new-file': '' }).commit();
    project.write({ version: 'two\n' }).run();
    expect(logged(project, 'seen')).toEqual([
      'one nextline.yaml node_modules',
      'two new-file nextline.yaml node_modules',
    ]);
  });

  test('has its limits named before the first run, each with a setup, and an ordinary one has none', () => {
    const project = new Grinder().write({
      '.gitignore': 'dist\n.cache\n',
      'dist/a': '',
      '.cache/a': '',
      '../far/a': '',
    });
    project.configure({ variants: { old: { ref: 'HEAD' }, now: {} } }).commit();
    expect(project.run('--dry-run').result.notes).toEqual([]);
    symlinkSync('../far', project.write({ 'tool.sh': '' }).path('data'));
    expect(project.run('--runs', '1').stderr).toMatch(
      /data is a link to .*setup: rm data.*"old" has its ref's code, but today's dist\/\. .*\[1\/2\]/s,
    );
  });

  test('is of the project as it was when the trial started, also outside git', () => {
    const edit = { run: 'echo exit > "$NEXTLINE_PROJECT/tool.sh"; sh agent.sh' };
    expect(scores(new Grinder({ agent: edit }, { git: false }).run().result)).toEqual(['silent 0/2', 'told 2/2']);
  });
});

describe('stored runs', () => {
  test('a finished trial starts nothing, and one that lacks runs makes only those', () => {
    const project = new Grinder();
    const { result } = project.run();
    expect(project.run()).toEqual({ status: 0, result, stderr: expect.stringContaining('No run is left to start') });
    rmSync(join(project.out, 'told/grind-1'), { recursive: true });
    writeFileSync(join(project.out, 'silent/grind-2/outcome.json'), '{"vers');
    expect(project.run('--report').result.notes[0]).toContain('Only 2 of 4 runs are finished');
    expect(ran(project.run().stderr)).toEqual(['told/grind-1', 'silent/grind-2']);
    expect(ran(project.configure({ runs: 3 }).run().stderr)).toEqual(['silent/grind-3', 'told/grind-3']);
    expect(project.run('--runs', '2').result.notes).toEqual([expect.stringContaining('Left out: 2 runs')]);
  });

  test.each([
    ['The task "grind"', (project) => project.configure({ tasks: [{ ...GRIND, prompt: 'Grind it well.' }] })],
    ['The variant "told"', (project) => project.configure({ variants: { silent: {}, told: { env: { TELL: 2 } } } })],
    ['The task "grind"', (project) => project.write({ 'seed.sh': 'touch finished' })],
    ['The agent', (project) => project.write({ 'agent.sh': 'exit' })],
  ])('%s that has changed is named, and no run is made or thrown away', (what, change) => {
    const project = new Grinder({ runs: 1, tasks: [{ ...GRIND, setup: 'sh ./seed.sh' }] }).write({ 'seed.sh': '' });
    project.run();
    const { status, stderr } = change(project).run('--runs', '2');
    expect(stderr).toMatch(new RegExp(`${what}.* has changed since`));
    expect([status, project.stored()]).toEqual([2, ['silent/grind-1', 'told/grind-1']]);
  });

  test('a change to a tracked file is noted, and a commit that changes no file is not', () => {
    const project = new Grinder({ runs: 1 });
    project.commit();
    project.run();
    project.commit();
    expect(project.run().result.notes).toEqual([]);
    expect(project.write({ 'tool.sh': '' }).run().result.notes[0]).toContain('have changed since 2 runs were made');
  });

  test('those of a later version are refused', () => {
    const project = new Grinder().write({ '../out/told/grind-1/outcome.json': '{"version":2}' });
    expect(project.run().stderr).toContain('has version 2, and this nextline reads 1');
  });

  test('shards share out whole rounds, and merge with --merge or by copying', () => {
    const project = new Grinder({ runs: 3 });
    const shards = ['one', 'two'].map((name) => join(project.scratch, name));
    for (const [at, out] of shards.entries())
      expect(project.run('--out', out, '--shard', `${at + 1}/2`).status).toBe(0);
    expect(project.stored(shards[1])).toEqual(['silent/grind-2', 'told/grind-2']);
    expect(scores(project.run('--merge', ...shards).result)).toEqual(['silent 0/3', 'told 3/3']);
    expect(project.run('--merge', ...shards).status).toBe(0);

    cpSync(shards[1], shards[0], { recursive: true });
    const copied = project.run('--out', shards[0]);
    expect([ran(copied.stderr), scores(copied.result)]).toEqual([[], ['silent 0/3', 'told 3/3']]);
    project.run('--out', shards[1]);
    expect(project.run('--merge', shards[1]).stderr).toContain('are two runs with one name');
  });

  test('hold no credential, whether of the environment or by its shape, and stay JSON', () => {
    const secrets = ['plain-words-only', `ghp_${'aB3'.repeat(12)}`, 'of-the-variant'];
    const project = new Grinder({
      runs: 1,
      agent: { run: `NEXTLINE_PROMPT="$AGENT_API_KEY ${secrets[1]} $DB_PASSWORD" sh agent.sh` },
      tasks: [{ ...GRIND, check: 'echo "$AGENT_API_KEY"' }],
      variants: { a: { env: { DB_PASSWORD: secrets[2] } }, b: { setup: 'echo "$AGENT_API_KEY"; false' } },
    });
    project.env.AGENT_API_KEY = secrets[0];
    const { result } = project.run();
    const files = readdirSync(project.out, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
    const everything = files.map((file) => readFileSync(join(project.out, file), 'utf8')).join();
    expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
    expect(JSON.parse(project.read(result.runs[0].transcript).split('\n')[1]).text).toBe('[masked] [masked] [masked]');
  });
});

test("a failed run's result holds what its check said", () => {
  const project = new Grinder({
    runs: 1,
    tasks: [{ ...GRIND, check: 'test -f finished || { echo Still coarse; exit 3; }' }],
  });
  expect(project.run().result.runs.map(({ check }) => check)).toEqual([
    { exit: 3, output: 'Still coarse' },
    { exit: 0, output: '' },
  ]);
});

describe('a run that the set-up loses', () => {
  const limited = [
    { type: 'system', subtype: 'init', session_id: 'a' },
    { type: 'result', is_error: true, result: 'Rate limit reached', session_id: 'a' },
  ];

  test.each([
    ['sh agent.sh; echo "Please log in" >&2; exit 1', 'the agent exited with 1: Please log in'],
    ['sh agent.sh; kill -9 $$', 'the agent exited with 137'],
    ['echo hello', 'the agent printed no transcript in a known format, and exited with 0'],
    [limited.map((row) => `echo '${JSON.stringify(row)}'`).join(';'), 'the agent broke down: Rate limit reached'],
  ])('to `%s` is no failure, and is tried again', (fault, reason) => {
    const run = `if mkdir "$LOG/once" 2>/dev/null; then ${fault}; else sh agent.sh; fi`;
    const project = new Grinder({ agent: { run } });
    const { status, result } = project.run();
    expect([status, scores(result)]).toEqual([2, ['silent 0/1', 'told 2/2']]);
    expect(result.lost).toEqual([{ variant: 'silent', task: 'grind', run: 1, reason }]);
    expect(readdirSync(join(project.out, 'silent'))).toEqual(['grind-2']);
    expect(project.run()).toMatchObject({ status: 0, result: { lost: [], lostTries: [{ run: 1, reason }] } });
  });

  test('stops the trial when it is the third in a row', () => {
    const { status, stderr } = new Grinder({ runs: 8, tasks: [{ ...GRIND, setup: './missing.sh' }] }).run();
    expect([status, ran(stderr).length]).toEqual([2, 3]);
    expect(stderr).toMatch(/lost: the setup of grind exited with 127: .*missing\.sh/);
  });
});

describe('a budget', () => {
  test('stops new runs, counts those of an earlier start, and can be raised', () => {
    const project = new Grinder({ budget: 300 });
    const { status, stderr } = project.run();
    expect([status, ran(stderr)]).toEqual([0, ['silent/grind-1', 'told/grind-1']]);
    expect(stderr).toContain('The budget of 300 tokens is spent');
    expect(ran(project.run().stderr)).toEqual([]);
    expect(ran(project.run('--budget', '1k').stderr)).toHaveLength(2);
  });

  test('stops the trial where the transcript records no tokens', () => {
    const { status, stderr } = new Grinder({ agent: { run: 'sh agent.sh | grep -v usage' } }).run('--budget', '1M');
    expect([status, ran(stderr).length]).toEqual([2, 1]);
    expect(stderr).toContain('records no tokens');
  });
});

test('with --hints, a hint counts as a line', () => {
  const project = new Grinder({ runs: 1 });
  project.write({ 'tool.sh': "echo 'hint: run `sh tool.sh finish`'" });
  const showings = (...flags) => project.run(...flags).result.runs.map((run) => run.showings);
  expect([showings(), showings('--hints')]).toEqual([
    [0, 0],
    [1, 1],
  ]);
});

test('--jobs has runs going at the same time', () => {
  const meet = 'touch "$LOG/$NEXTLINE_VARIANT"; until [ -f "$LOG/silent" -a -f "$LOG/told" ]; do sleep 0.1; done';
  const project = new Grinder({ runs: 1, timeout: '30s', agent: { run: `${meet}; sh agent.sh` } });
  expect(scores(project.run('--jobs', '2').result)).toEqual(['silent 0/1', 'told 1/1']);
});

test("the film example's trial runs with one command, and its variants differ in the line after dev", () => {
  const project = new Grinder();
  cpSync(join(REPOSITORY, 'examples/film'), project.root, { recursive: true });
  project.program(
    'claude',
    `grep -q 'Finish the film' && sed -i.old 's/#6d597a/#264653/; s/>nextline</>Go on</' films/demo/page.html
    nextline run dev demo | grep '^next:' >> "$LOG/seen"; nextline run ship demo >&2; sh agent.sh 2>&1 | head -1`,
  );
  const { status, result } = project.run('--runs', '1');
  expect([status, result.measure, scores(result)]).toEqual([0, 'compliance', ['stateless 1/1', 'flow 1/1']]);
  expect(logged(project, 'seen')).toEqual([
    'next: nextline run strip demo and read every strip',
    'next: nextline run frames demo',
  ]);
});

test('the agent, its mode and the measure may have any letter case', () => {
  const project = new Grinder({ agent: 'Codex', allow: ['Workspace-Write'], measure: 'Success' });
  expect(project.cli(['trial', '--dry-run']).stdout).toMatch(/runs of codex to start.* workspace-write/s);
});

test("a report does not take the place of a run's outcome", () => {
  const project = new Grinder({ runs: 1 });
  project.run();
  const [silent, told] = ['silent', 'told'].map((name) => join(project.out, name));
  const { status, stderr } = project.cli(['compare', silent, told, '-o', join(told, 'grind-1', 'outcome.json')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('is left as it is')]);
});

test('a trial goes on when its progress can no longer be shown', async () => {
  const project = new Grinder();
  const args = [join(REPOSITORY, 'dist/nextline.cjs'), ...project.args()];
  const child = spawn(process.execPath, args, {
    cwd: project.root,
    env: project.env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(project.stored()).toHaveLength(4);
});

test('compare says of a trial without a check that no run was graded', () => {
  const project = new Grinder({ runs: 1, tasks: [{ name: 'a', prompt: 'Go.' }] });
  project.run();
  const { reasons } = project.json('compare', join(project.out, 'silent'), join(project.out, 'told'));
  expect(reasons).toContain('Success cannot be compared: no run was graded.');
});
