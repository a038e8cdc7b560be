import { afterAll, expect, test } from 'vitest';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const DOORS = 'doors: { rules: [{ path: dist, instead: Build it. }] }';
const PUSH = bash('git push -f origin work');
const write = (file_path) => ({ tool_name: 'Write', tool_input: { file_path } });

function decision(project, call, cwd, options) {
  const input = project.payload('PreToolUse', { ...call, cwd });
  const { stdout } = project.cli(['hook', 'claude'], { input, cwd: project.scratch, ...options });
  return JSON.parse(stdout || '{}').hookSpecificOutput?.permissionDecision;
}

test.each([
  ['analyze: { window: 5 }', 'deny'],
  ['doors: { off: [merge] }', 'deny'],
  ['stgaes: []', 'deny'],
  ['doors: { off: [force-push] }', undefined],
  ['doors: false', undefined],
])('under the nested config %s, a force push gets the answer %s', (nested, answer) => {
  const project = new Project({ 'nextline.yaml': DOORS, 'pkg/nextline.yaml': nested });
  expect(decision(project, PUSH, project.path('pkg'), { cwd: project.root })).toBe(answer);
});

test("a call from outside the project answers to the session's doors, and to those of the file that it writes", () => {
  const project = new Project({ 'nextline.yaml': DOORS });
  const outside = project.scratch;
  expect(decision(project, PUSH, outside, { env: { CLAUDE_PROJECT_DIR: project.root } })).toBe('deny');
  expect(decision(project, PUSH, outside, { cwd: project.root })).toBe('deny');
  expect(decision(project, write(project.path('dist/new/a.js')), outside)).toBe('deny');
  expect(decision(project, PUSH, outside)).toBeUndefined();
});

test("a worktree whose branch has no config has the main tree's doors, on its own files", () => {
  const project = new Project();
  project.commit();
  project.git('worktree', 'add', '-q', '../tree');
  project.write({ 'nextline.yaml': DOORS });
  const tree = project.path('../tree');
  expect(decision(project, PUSH, tree)).toBe('deny');
  expect(decision(project, write(`${tree}/dist/a.js`), project.root)).toBe('deny');
  expect(decision(project, write(`${tree}/src/a.js`), tree)).toBeUndefined();
});
