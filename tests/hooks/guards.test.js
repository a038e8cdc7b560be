import { spawnSync } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { BIN, bash, Project, removeProjects } from './project.js';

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

test('a command answers to the doors of the folder that it goes to', () => {
  const project = new Project({ 'nextline.yaml': DOORS, 'open/nextline.yaml': 'doors: false' });
  for (const command of ['cd "my project" && git push -f', 'git -C "my project" push -f'])
    expect(decision(project, bash(command), project.scratch)).toBe('deny');
  expect(decision(project, bash('cd .. && git push -f'), project.path('open'))).toBe('deny');
});

test('the doors hold in a submodule, and in a folder that the agent has removed', () => {
  const project = new Project({ 'nextline.yaml': DOORS, 'gone/a': '' });
  project.git('init', '-q', 'inner');
  expect(decision(project, PUSH, project.path('inner'), { cwd: project.root })).toBe('deny');
  const input = project.payload('PreToolUse', { ...PUSH, cwd: project.path('gone') });
  const script = ['-c', 'cd gone && rm -r ../gone && exec node "$0" hook claude', BIN];
  expect(spawnSync('sh', script, { cwd: project.root, env: project.env, input, encoding: 'utf8' }).stdout).toContain(
    'deny',
  );
});

test.each([
  ['Monitor', 'git push -f origin work'],
  ['PowerShell', 'Set-Content .\\dist\\a.js x'],
])("the doors look at Claude Code's %s tool", (tool_name, command) => {
  const project = new Project({ 'nextline.yaml': DOORS });
  expect(decision(project, { tool_name, tool_input: { command } }, project.root)).toBe('deny');
});

const called = (items) =>
  [items]
    .flat()
    .map((payload) => JSON.stringify({ type: 'response_item', payload }))
    .join('\n');
const direct = (workdir) => ({ type: 'function_call', call_id: 'call', arguments: JSON.stringify({ workdir }) });
const scripted = (input) => ({ type: 'custom_tool_call', name: 'exec', input });

test.each([
  [direct('..'), false],
  [direct(undefined), true],
  [[scripted('tools.exec_command({ workdir: ".." })'), { type: 'custom_tool_call_output' }], true],
  [scripted("await tools.exec_command({ cmd: command, workdir: '..' })"), false],
  [scripted('tools.exec_command({"cmd":"ls","workdir":".."}); tools.exec_command({"cmd":"rm -r dist"})'), true],
  [scripted('tools.exec_command({"cmd":"ls"}); tools.exec_command({"workdir":"..","cmd":"rm -r dist"})'), false],
])("Codex's call %j is judged from its own folder", (call, isRefused) => {
  const project = new Project({ 'nextline.yaml': DOORS, '../rollout.jsonl': `torn\n${called(call)}\n` });
  const fields = { ...bash('rm -r dist'), transcript_path: project.path('../rollout.jsonl') };
  expect(project.hook('PreToolUse', fields, 'codex') !== undefined).toBe(isRefused);
});
