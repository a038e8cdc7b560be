import { spawnSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { afterAll, expect, test, vi } from 'vitest';
import { loadConfig } from '../../config/load.ts';
import { starterFor } from '../../hooks/starter.ts';
import { BIN, bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const MAKE = { Makefile: 'test:\n\t@mkdir -p out && date > out/log\n', '.gitignore': 'out\n', 'a.txt': 'a\n' };

/** A published project with the starter, and with further keys. */
function setUp(keys = '') {
  const project = new Project(MAKE);
  project.program('nextline', `exec node '${BIN}' "$@"`);
  project.program('make', 'mkdir -p out && date > out/log');
  project.write({ 'nextline.yaml': starterFor(project.root, 'nextline') + keys }).commit();
  project.publish();
  return project;
}

const sh = (project, command) =>
  spawnSync('sh', ['-c', command], { cwd: project.root, env: project.env, encoding: 'utf8' });

test.each([
  [{ 'package.json': '{"scripts":{"test":"node --test"}}' }, 'npm test'],
  [{ 'package.json': '\ufeff{"scripts":{"test":"vitest"}}', 'pnpm-lock.yaml': '' }, 'pnpm test'],
  [
    { 'pyproject.toml': '', 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\""}}' },
    'python3 -m pytest',
  ],
  [{ 'pyproject.toml': '', 'uv.lock': '' }, 'uv run python -m pytest'],
  [{ 'Cargo.toml': '', 'package.json': '{}' }, 'cargo test'],
  [{ 'go.mod': '' }, 'go test ./...'],
  [MAKE, 'make test'],
  [{ Makefile: 'all:\n' }, undefined],
])('for %j the starter tests with %s', (files, command) => {
  const project = new Project(files, { git: false });
  project.write({ 'nextline.yaml': starterFor(project.root, 'npx nextline') });
  const { cli, verbs, stages } = loadConfig(project.path('nextline.yaml'));
  expect([cli, verbs?.test.run]).toEqual(['npx nextline', command]);
  expect(stages.find(({ name }) => name === 'tests')?.next).toBe(command && 'npx nextline run test');
});

test('its lines lead from a new file to a pushed branch, and no door refuses one', () => {
  const project = setUp('doors: true\n');
  expect(project.json('next').state).toBe('done');
  project.write({ 'lib/new.txt': '' });
  const lines = [];
  for (let step = project.json('next'); step.next && lines.length < 9; step = project.json('next')) {
    lines.push(step.next);
    const command = step.next.replace(/<\w+>/, 'work');
    expect(project.refusal(command)).toBeUndefined();
    expect(sh(project, command).status).toBe(0);
  }
  expect(lines).toEqual([
    'nextline run test',
    'git switch -c <branch>',
    'git add -A && git commit -m "<message>"',
    'git push -u origin HEAD',
  ]);
  expect(project.git('ls-tree', '-r', '--name-only', 'origin/work')).toContain('lib/new.txt');
});

test('a clone without origin/HEAD learns an unusual default branch, and then advises no push to it', async () => {
  const project = setUp();
  project.git('switch', '-qc', 'live');
  project.git('push', '-qu', 'origin', 'live');
  project.git('-C', '../remote.git', 'symbolic-ref', 'HEAD', 'refs/heads/live');
  project.write({ 'a.txt': 'b\n' }).prompt();
  await vi.waitFor(() => project.git('symbolic-ref', 'refs/remotes/origin/HEAD'), 20_000);
  expect(project.cli(['run', 'test']).stdout).toContain('next: git switch -c <branch>');
});

test('what git ignores, and a commit, do not make the tests stale', () => {
  const project = setUp().write({ 'a.txt': 'b\n' });
  rmSync(project.path('.gitignore'));
  project.write({ '.git/info/exclude': 'out\n' }).cli(['run', 'test']);
  project.write({ 'out/more': '' }).commit();
  expect(project.json('next').stage).toBe('branch');
});

test("neither it nor a `passes` command writes git's index", () => {
  const project = setUp();
  project.write({
    'nextline.yaml': project
      .read('nextline.yaml')
      .replace('stages:\n', '$&  - { name: old, done: { passes: git status }, next: x }\n'),
  });
  project.age('a.txt', 5);
  const before = statSync(project.path('.git/index')).ino;
  expect(project.prompt()).toContain('next: nextline run test');
  expect(statSync(project.path('.git/index')).ino).toBe(before);
});

test.each(['merge', 'rebase', 'cherry-pick'])(
  'a conflict in a %s is the first gap, and its lines finish it',
  (operation) => {
    const project = setUp();
    project.write({ 'a.txt': 'theirs\n' }).commit();
    project.git('push', '-q');
    project.git('switch', '-qc', 'work', 'HEAD~');
    project.write({ 'a.txt': 'ours\n' }).commit();
    sh(project, `git ${operation} main`);
    expect(project.gaps()[0]).toBe('repository/conflicts');
    expect(project.prompt()).toBe(
      'why: there is a conflict in a.txt\nnext: edit a.txt to resolve it, then run `git add a.txt`',
    );
    project.write({ 'a.txt': 'both\n' }).git('add', 'a.txt');
    expect(sh(project, project.json('next').next).status).toBe(0);
    expect(project.json('next').stage).toBe('tests');
  },
);

test('the rehearsal that it suggests finishes, with nothing to do in the project itself', () => {
  const project = setUp();
  const [, command] = /^# +(nextline rehearse .*)/m.exec(project.read('nextline.yaml'));
  expect(sh(project, command)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No line is left after 5 steps'),
  });
});

test("Stop passes after a question about the person's own edits, and blocks after the agent's", () => {
  const project = setUp('reminder: true\n').write({ 'a.txt': 'mine\n' });
  project.prompt();
  project.hook('PostToolUse', bash('git diff'));
  expect(project.stop()).toBeUndefined();
  project.prompt();
  sh(project, 'echo more >> a.txt');
  expect(project.stop()).toContain('repository/tests');
});
