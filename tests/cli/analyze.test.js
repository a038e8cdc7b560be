import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { BEFORE, BIN, cli, folder, jsonl, ROOT, zstd } from '../support/files.js';
import { codex, copilot, geminiDocument, pi, STORY } from '../support/formats.js';
import { repeated, run, session, sessions } from '../support/session.js';

const widest = (text) => Math.max(...text.split('\n').map((row) => stringWidth(row)));
const json = (args, options) => JSON.parse(cli([...args, '--json'], options).stdout);

describe('the terminal report', () => {
  test('opens on what to fix, worst first', () => {
    const { status, flat } = cli(['analyze', BEFORE]);
    expect(status).toBe(0);
    expect(flat).toContain(
      '1. `reel dev` printed the same line 13 of 13 times, 12 of them after the agent had done it.',
    );
    expect(flat).toContain('2. 0 of 6 `reel compare` calls carried `--ref`.');
    expect(flat).toContain('overall 26 26.0 12 of 26 (46%) too few to tell');
  });

  test.each([80, 100, 160])('fits %i columns, with long names, wide characters and large counts', (columns) => {
    const line = `reel strip ${'映画'.repeat(60)}`;
    const files = {
      ...sessions(6, (index) => index % 2, { line }),
      [`${'long-'.repeat(30)}.jsonl`]: `${jsonl(repeated(1200, line, { id: 'x'.repeat(90) }))}torn`,
    };
    const { stdout } = cli(['analyze', '.', '--by', 'session,day'], {
      cwd: folder(files),
      env: { COLUMNS: String(columns) },
    });
    expect(widest(stdout)).toBeLessThanOrEqual(columns);
    expect(widest(stdout)).toBeGreaterThan(columns - 5);
  });

  test('has colour only where it is wanted', () => {
    const coloured = (env) => cli(['analyze', BEFORE], { env }).stdout.includes('\x1b[');
    expect([coloured({}), coloured({ FORCE_COLOR: '1' }), coloured({ FORCE_COLOR: '1', NO_COLOR: '1' })]).toEqual([
      false,
      true,
      false,
    ]);
  });

  test('without a line says what was read, and points to audit and to hints', () => {
    const cwd = folder({ 'a.jsonl': session([run('reel dev', 'Run `reel strip` now.')]) });
    expect(cli(['analyze', '.'], { cwd })).toMatchObject({
      status: 0,
      flat: expect.stringMatching(/No line in 1 transcript.*Add --hints.*next: nextline audit \. $/),
    });
  });

  test("keeps git's boilerplate apart from the maintainer's lines", () => {
    const steps = [
      ...Array(5).fill(run('git rebase main', 'hint: run "git rebase --continue"')),
      run('reel dev', 'hint: run `reel strip`'),
    ];
    const { flat } = cli(['analyze', '-', '--hints'], { input: jsonl(session(steps)) });
    expect(flat).toMatch(/No finding.*boilerplate.*reel strip.*Boilerplate from common tools.*git, 1 line 5 0 of 5/);
  });
});

test('no row of explain is a command to a CI runner, wherever the text wraps', () => {
  const steps = Array.from({ length: 12 }, (_, at) =>
    run('reel dev', `next: reel ship ${'a'.repeat(50 + at)} ::error::boom ##[error]boom`),
  );
  const { stdout } = cli(['explain', 'reel dev', '.'], { cwd: folder({ '::warning::a.jsonl': session(steps) }) });
  expect(stdout).toMatch(/^ +: :error::boom/m);
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
});

test('the runs of a real model repeat less with the flow, and cannot tell whether compliance changed', () => {
  const { overall } = json(['compare', 'transcripts/before', 'transcripts/after'], { cwd: ROOT });
  expect([overall.before.sessions, overall.after.sessions]).toEqual([5, 5]);
  expect(overall.after.repeat.longestRun).toBeLessThan(overall.before.repeat.longestRun);
  expect(Math.sign(overall.interval.low)).not.toBe(Math.sign(overall.interval.high));
});

test('no output holds a control character or a credential', () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const nasty = `reel push --key ${secret} \x1b[2J\x9b0m\x07\u202e`;
  const steps = Array(4).fill(run(`TOKEN=${secret} reel dev \x07`, `next: ${nasty}`));
  const cwd = folder({ 'a\x1b[1m.jsonl': session([...steps, run(nasty)], { id: 's\x07', model: secret }) });
  const reports = ['r.md', 'r.csv', 'r.html', 'r.xml', 'r.json'];
  const commands = [
    ['analyze', '.', '--by', 'model,session'],
    ['explain', 'push', '.'],
    ['timeline', '.'],
    ['timeline', '.', '--json'],
    ['compare', '.', '.'],
    ['check', '.', ...reports.flatMap((name) => ['-o', name])],
  ];
  const outputs = [
    ...commands.map((args) => cli(args, { cwd }).stdout),
    ...reports.map((name) => readFileSync(join(cwd, name), 'utf8')),
  ];
  for (const output of outputs) {
    expect(output).toContain('reel dev');
    expect(output).not.toContain(secret.slice(0, 12));
    expect(output).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
  }
});

describe('input', () => {
  test.each([
    [['analyze', 'nowhere'], 'Cannot read nowhere: it does not exist'],
    [['analyze', 'x/*.jsonl'], 'Nothing matches x/*.jsonl'],
    [['analyze', '.'], 'No transcript that can be measured'],
    [['analyze', 'data.json'], 'data.json: It is in no known transcript format'],
    [['analyze'], 'No agent history was found'],
    [['analyze', BEFORE, '--marker', '('], 'The marker "(" cannot be used'],
    [['analyze', BEFORE, '--window', '0'], 'a whole number'],
    [['analyze', BEFORE, '--since', '2026-02-30'], 'Give a date'],
    [['analyze', BEFORE, '--by', 'colour'], 'Choose from session'],
    [['analyze', BEFORE, '-o', 'r.xml'], 'this command writes no JUnit. End the name in .html, .md, .csv or .json.'],
    [['analyze', BEFORE, '-o', 'data.json/r.md'], 'Cannot write data.json/r.md'],
    [['explain', 'no such line', BEFORE], 'No line or finding matches'],
    [['timeline', 'data.json'], 'no known transcript format'],
  ])('%j is exit 2 with the cause', (args, cause) => {
    expect(cli(args, { cwd: folder({ 'data.json': '{"a":1}' }) })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });

  test('the bin reads the inputs whose libraries it loads on demand', () => {
    const rows = (id) => repeated(1, 'reel strip', { id });
    const script = codex(['text(await tools.exec_command({ cmd: "reel dev" }))', ['next: reel strip']]);
    const cwd = folder({
      'a.jsonl.gz': gzipSync(jsonl(rows('a'))),
      'b.jsonl.zst': zstd([Buffer.from(jsonl(rows('b')))]),
      'c.json': JSON.stringify(rows('c'), null, 2),
      'd.jsonl': script,
    });
    for (const jobs of ['1', '4'])
      expect(json(['analyze', '*', '--jobs', jobs], { cwd })).toMatchObject({ totals: { showings: 4 }, problems: [] });
  });

  test('dates and sources narrow it, and a date ends with its day', () => {
    const cwd = folder({ ...sessions(1, () => true), ...sessions(2, () => true, { day: '2026-03-02' }) });
    const count = (...flags) => json(['analyze', '*.jsonl', ...flags], { cwd }).totals.showings;
    expect([
      count('--until', '2026-03-01'),
      count('--since', '2026-03-02'),
      count('--source', 'bin/Reel'),
      count('--source', 'reel d'),
    ]).toEqual([1, 2, 3, 0]);
  });

  test('nextline.yaml sets markers, the window and expect rules, and a flag wins', () => {
    const cwd = folder({
      'nextline.yaml':
        '\ufeffanalyze:\r\n  marker: "then:"\r\n  window: 1\r\n  expect:\r\n    - { line: the tests, command: npm test }\r\n',
      't/a.jsonl': session([run('reel dev', 'then: run the tests'), run('make'), run('npm test')]),
    });
    const verdict = (...flags) => json(['analyze', '.', ...flags], { cwd: join(cwd, 't') }).showings[0].verdict;
    expect([verdict(), verdict('--window', '2'), verdict('--expect', 'tests => make')]).toEqual([
      'ignored',
      'followed',
      'followed',
    ]);
  });

  test("with no path it reads each host's history of this project, and says where it looked", () => {
    const project = realpathSync(folder({ '.git/HEAD': '', 'sub/x': '' }));
    const slug = project.replace(/[^a-zA-Z0-9]/g, '-');
    const moved = (rows, to = project) => jsonl(rows).replaceAll('"/p"', JSON.stringify(to));
    const home = folder({
      [`elsewhere/projects/${slug}/a.jsonl`]: repeated(1),
      [`elsewhere/projects/${slug}-sub/b.jsonl`]: moved(repeated(1, 'reel b', { id: 'b' }), `${project}/sub`),
      [`elsewhere/projects/${slug}-other/c.jsonl`]: moved(repeated(1, 'reel c', { id: 'c' }), `${project}-other`),
      '.codex/sessions/2026/03/01/rollout-a.jsonl': moved(codex()),
      '.codex/sessions/2026/03/01/rollout-b.jsonl': codex(),
      '.gemini/tmp/name/.project_root': project,
      '.gemini/tmp/name/chats/a.json': JSON.stringify(geminiDocument(STORY)),
      [`.gemini/tmp/${createHash('sha256').update(project).digest('hex')}/chats/b.json`]: JSON.stringify(
        geminiDocument([]),
      ),
      '.copilot/session-state/c1/events.jsonl': moved(copilot(STORY)),
      '.pi/agent/sessions/--p--/a.jsonl': moved(pi(STORY)),
    });
    const options = { cwd: join(project, 'sub'), env: { HOME: home, CLAUDE_CONFIG_DIR: join(home, 'elsewhere') } };
    expect(json(['analyze'], options).formats).toEqual({ claude: 2, codex: 1, gemini: 2, copilot: 1, pi: 1 });
    expect(json(['analyze', '--all-projects'], options).formats).toMatchObject({ claude: 3, codex: 2 });
    expect(cli(['analyze'], options).stderr).toContain(`Claude Code: 2 files in ${join(home, 'elsewhere/projects')}`);
  });
});

test('explain leads from a line to the rows behind its figures, by id or by text', () => {
  const { id } = json(['analyze', BEFORE]).lines.find(({ unsatisfiable }) => unsatisfiable?.of === 6);
  const { stdout, flat } = cli(['explain', id, 'transcripts/review-before'], { cwd: ROOT });
  expect(flat).toContain(
    'transcripts/review-before/session.jsonl:85 call bin/reel strip films/demo/page.html --cuts line bin/reel compare',
  );
  expect(flat).toContain(
    'asks run bin/reel compare films/demo/page.html --ref <reference.mp4> (lead, not done) then row 88, look-around: Read out/strip/demo/cut-1.txt',
  );
  expect(flat).toContain('verdict partial. `reel compare` ran at row 96, without `--ref`.');
  expect(stdout.match(/^ {2}verdict/gm)).toHaveLength(6);
  expect(cli(['explain', 'Reel Compare', 'transcripts/review-before'], { cwd: ROOT }).stdout).toBe(stdout);
});

test('timeline shows each event with its row', () => {
  expect(cli(['timeline', BEFORE]).flat).toContain(
    '80 run bin/reel dev films/demo/page.html 82 result (3 rows) done in 0.4s next: bin/reel strip',
  );
});

describe('stopping early', () => {
  test('a closed pipe ends it without an error', async () => {
    const child = spawn(process.execPath, [BIN, 'timeline', '.', '--json'], {
      cwd: folder({ 'a.jsonl': repeated(5000) }),
    });
    const errors = child.stderr.toArray();
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], await errors]).toEqual([0, []]);
  });

  test('Ctrl-C leaves no copy of standard input behind', async () => {
    const TMPDIR = folder();
    const child = spawn(process.execPath, [BIN, 'analyze', '-'], { cwd: folder(), env: { TMPDIR } });
    child.stdin.write('{');
    await expect.poll(() => readdirSync(TMPDIR), { timeout: 30_000 }).toHaveLength(1);
    child.kill('SIGINT');
    expect([(await once(child, 'close'))[0], readdirSync(TMPDIR)]).toEqual([130, []]);
  });
});

test('explain takes a source', () => {
  expect(cli(['explain', 'reel dev', '.'], { cwd: folder({ 'a.jsonl': repeated(2) }) }).stdout).toContain('a.jsonl:4');
});
