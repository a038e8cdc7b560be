import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const CONFIG = `subject: films/{name}/page.html
stages:
  - { name: checked, done: { ran: check }, next: "nextline run check {name}" }
  - { name: final, done: { exists: final }, next: "nextline run ship {name}" }
verbs:
  check: { run: "true" }
  echo: { run: "printf '%s|' {name}", warn: [checked] }
  fail: { run: "echo broken >&2; exit 3", fix: "edit films/{name}/page.html" }
  bare: { run: exit 4 }
  long: { run: seq 50000 }
  wait: { run: "trap 'echo caught; exit 7' TERM; touch ready; sleep 30 & wait" }
  endless: { run: "yes" }
  serve: { run: "sleep 5 & echo started" }
`;
const AGENT = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'one' };

function setUp() {
  const project = new Project({ 'nextline.yaml': CONFIG, 'films/a/page.html': '' });
  const run = (args, env) => project.cli(['run', ...args], { env }).stdout.replace(/[\d.]+s\)/, 'TIME)');
  return { project, run };
}

test('a verb gets its arguments, warns without refusing, and ends with the step and its result', () => {
  expect(setUp().run(['echo', "it's; $x", '--at', 'a b'])).toBe(
    `it's; $x|--at|a b|
warning: checked is not done: check has not succeeded yet
why: check has not succeeded yet
next: nextline run check 'it'\\''s; $x'
echo ok (TIME)
`,
  );
});

test('a failed verb exits with its code and names its fix, never the next stage', () => {
  const { project, run } = setUp();
  expect(project.cli(['run', 'fail'])).toMatchObject({ status: 3, stderr: 'broken\n' });
  expect(run(['fail'])).toBe('why: fail exited with 3\nnext: edit films/a/page.html\nfail FAILED (exit 3, TIME)\n');
  expect(run(['bare'])).toBe('bare FAILED (exit 4, TIME)\n');
  expect(project.cli(['run', 'chek'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "check"?'),
  });
});

test('ran holds until the subject changes', () => {
  const { project, run } = setUp();
  expect(run(['check'])).toContain('next: nextline run ship a');
  project.write({ 'films/a/page.html': 'edited' });
  expect(project.json('next').why).toBe('check has not run since films/a/page.html changed');
});

test.each([
  ['claude', 'UserPromptSubmit', AGENT],
  ['codex', 'UserPromptSubmit', { CODEX_THREAD_ID: 'one' }],
  ['gemini', 'BeforeAgent', { GEMINI_CLI: '1' }],
])('under %s a verb says a line twice, for each subject, and the hook does not echo it', (host, event, env) => {
  const { project, run } = setUp();
  project.hook('SessionStart', {}, host);
  const said = (name) => run(['echo', name], env).includes('\nnext: ');
  expect(['a', 'a', 'b', 'a'].map(said)).toEqual([true, true, true, false]);
  expect(run(['echo'], env)).toContain('still open: check has not succeeded yet (`nextline next` has the step)');
  expect(project.hook(event, { prompt: 'go' }, host)).toBeUndefined();
  expect(project.cli(['next'], { env }).stdout).toContain('next: ');
  project.write({ 'chat.jsonl': '{"content":[{"text":"<state_snapshot>' });
  if (host === 'gemini') project.hook(event, { transcript_path: project.path('chat.jsonl') }, host);
  else project.hook('SessionStart', { source: 'compact' }, host);
  expect(said('a')).toBe(true);
});

test('without a session the line is always printed', () => {
  const { run } = setUp();
  for (let round = 0; round < 3; round++) expect(run(['echo'])).toContain('\nnext: ');
});

test("an agent's verb passes on all of a long output", () => {
  const whole = `${Array.from({ length: 50_000 }, (_, index) => index + 1).join('\n')}\n`;
  expect(setUp().run(['long'], AGENT).startsWith(`${whole}why: `)).toBe(true);
});

const LINE = 'why: check has not succeeded yet\nnext: nextline run check a';

test.each([
  ['sent to a file', 'make all > rows.txt', () => ({ stdout: '' }), LINE],
  ['cut by the host', 'make all', (stdout) => ({ stdout, persistedOutputPath: '/nowhere' }), LINE],
  ['hidden by a wrapper', 'quietly long', () => ({ stdout: 'ok' }), LINE],
  ['filtered down to its line', 'nextline run long | tail -2', (stdout) => ({ stdout: stdout.slice(-50) }), undefined],
])(
  'after an output that was %s, the hook brings the line only if it was lost, and once',
  (_, command, got, brought) => {
    const { project, run } = setUp();
    const call = { ...bash(command), tool_response: got(run(['long'], AGENT)) };
    expect(project.context('PostToolUse', { ...bash('ls'), tool_response: { stdout: 'films' } })).toBeUndefined();
    expect([project.context('PostToolUse', call), project.context('PostToolUse', call)]).toEqual([brought, undefined]);
  },
);

test('a signal that comes as the verb starts reaches it too', async () => {
  const run = "trap 'exit 7' TERM; kill -TERM $PPID; sleep 20 & wait";
  const project = new Project({ 'nextline.yaml': `verbs: { early: { run: "${run}" } }` }, { git: false });
  expect((await project.start(['run', 'early']).done).status).toBe(7);
});

test('a signal reaches the verb', async () => {
  const { project } = setUp();
  const { child, done } = project.start(['run', 'wait']);
  await vi.waitFor(() => expect(existsSync(project.path('ready'))).toBe(true), 20_000);
  child.kill('SIGTERM');
  expect(await done).toEqual({ status: 7, stdout: expect.stringMatching(/^caught\nwait FAILED/) });
});

test('a verb that leaves a process behind still ends with its lines', () => {
  expect(setUp().run(['serve'])).toMatch(/^started\n.*serve ok/s);
});

test('a verb ends when its reader leaves', async () => {
  const { child, done } = setUp().project.start(['run', 'endless']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect((await done).status).toBeGreaterThan(0);
});

test('ran watches a whole folder, but not the packages in it', () => {
  const config = 'stages: [{ name: a, done: { ran: check }, next: check }]\nverbs: { check: { run: "true" } }';
  const project = new Project({ 'nextline.yaml': config, 'src/deep/a.js': '' });
  project.cli(['run', 'check']);
  expect(project.write({ 'node_modules/a.js': '' }).json('next').state).toBe('done');
  expect(project.write({ 'src/deep/a.js': 'edited' }).json('next').why).toBe('check has not run since a file changed');
});

test.each([
  ['a rename', 'mv src/a src/c'],
  ['a removal', 'rm src/a'],
  ['an older file in its place', 'touch -t 200101010000 old && mv old src/a'],
])('ran no longer holds after %s, and a run that only helps does not count', (_, change) => {
  const config =
    'stages: [{ name: a, done: { ran: { verb: test, since: src } }, next: go }]\nverbs: { test: { run: echo } }';
  const project = new Project({ 'nextline.yaml': config, 'src/a': '', 'src/b': '' });
  expect(project.cli(['run', 'test']).stdout).toContain('done:');
  execSync(change, { cwd: project.root });
  for (const flag of ['--help', '-h']) expect(project.cli(['run', 'test', flag]).stdout).toContain('next: go');
});
