import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Project, REPOSITORY, removeProjects } from '../../hooks/project.js';

afterAll(removeProjects);

function example(name, files) {
  const project = new Project(files);
  cpSync(join(REPOSITORY, 'examples', name), project.root, { recursive: true });
  return project;
}

function rehearse(project, ...args) {
  const { status, stdout, stderr } = project.cli(['rehearse', '--json', '--out', '../out.jsonl', ...args]);
  expect(stderr).toBe('');
  return { status, ...JSON.parse(stdout) };
}

test('the film is made from nothing in a copy, and the transcript passes the gate', () => {
  const project = example('film');
  const { steps, ...ending } = rehearse(project, '--', 'nextline', 'next', 'teaser');
  expect(ending).toMatchObject({ status: 0, outcome: 'finished' });
  expect(steps.flatMap(({ did }) => /^nextline run (\w+)/.exec(did)?.[1] ?? [])).toEqual([
    'frames',
    'dev',
    'strip',
    'compare',
    'critique',
    'ship',
  ]);
  expect(existsSync(project.path('films/teaser'))).toBe(false);
  expect(project.json('analyze', '../out.jsonl').totals.compliance).toEqual({ followed: 13, of: 13 });
  expect(project.cli(['analyze', '../out.jsonl']).stdout).toMatch(/This is a rehearsal/);
  expect(project.cli(['check', '../out.jsonl']).status).toBe(0);
});

test('the stateless variant is caught in its loop', () => {
  expect(rehearse(example('film'), '--config', 'stateless.yaml', '--', 'nextline run dev demo')).toMatchObject({
    status: 1,
    outcome: 'loop',
  });
});

test('the pull-request flow tests and commits, and the real repository stays as it was', () => {
  const project = example('pull-request', { 'package.json': '{"scripts":{"test":"true"}}', 'src/a.js': '' });
  const head = project.commit();
  const { outcome, steps } = rehearse(project.write({ 'src/a.js': 'edited' }), '--', 'nextline next');
  expect([outcome, ...steps.map(({ did }) => did)]).toEqual([
    'finished',
    'nextline next',
    'nextline run test',
    expect.stringMatching(/^git add /),
    "git commit -m 'Rehearse the flow'",
    'nextline next',
  ]);
  expect(project.git('rev-parse', 'HEAD')).toBe(head);
});

test.each([
  ['./tool two', 'finished', 'No line is left'],
  ['./tool three', 'rejected', 'unknown command'],
  ['./tool fails', 'dead-end', 'exited with 1'],
  ['./tool two --at <s>', 'dead-end', 'rehearse.placeholders'],
  ['run `rm -rf keep`', 'dead-end', 'rehearse.programs'],
  ['run `./tool two $(rm keep; true)`', 'dead-end', 'rehearse.programs'],
  ['write notes.md', 'dead-end', 'rehearse.files'],
  ['write ../../notes.md', 'dead-end', 'outside the copy'],
  ['ask a judge in a fresh session', 'dead-end', 'names nothing to run'],
  ['./tool count', 'loop', 'still comes back'],
])('any tool can be rehearsed: the line %j ends as %s', (line, outcome, message) => {
  const script = `case $1 in one) cat line;; two) ;; fails) exit 1;; count) echo >> n; wc -l n; cat line;; *) echo "unknown command '$1'"; exit 2;; esac`;
  const project = new Project({ line: `next: ${line}\n` }, { git: false });
  project.program('tool', script);
  cpSync(join(project.scratch, 'bin/tool'), project.path('tool'));
  expect(rehearse(project, '--steps', '6', '--', './tool', 'one')).toMatchObject({
    outcome,
    message: expect.stringContaining(message),
  });
});

test("--out replaces an earlier rehearsal's transcript, and no other file", () => {
  const project = new Project({ 'tool.sh': 'echo "next: sh tool.sh"' });
  const into = (out) => project.cli(['rehearse', '--out', out, '--', 'sh', 'tool.sh']);
  expect(into('tool.sh')).toMatchObject({ status: 2, stderr: expect.stringContaining('is left as it is') });
  expect(project.read('tool.sh')).toBe('echo "next: sh tool.sh"');
  expect([into('out.jsonl').stderr, into('out.jsonl').stderr]).toEqual(['', '']);
});
