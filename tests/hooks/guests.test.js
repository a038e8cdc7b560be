// Products that run Claude Code's hooks. The payloads are made after their documentation.
import { afterAll, describe, expect, test } from 'vitest';
import { respond } from '../../hooks/respond.ts';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const CONFIG = `stages:
  - { name: a, done: { exists: a }, next: write a, why: no a }
  - { name: b, done: { exists: b }, next: write b, why: no b }
progress: true
reminder: true
doors: { rules: [{ path: dist, instead: Build it. }] }
`;
const send = (payload, cwd = '/', host = 'claude') => JSON.parse(respond(host, JSON.stringify(payload), cwd) || 'null');
const thirdVerb = (project, env) => [1, 2, 3].map(() => project.cli(['after', 'x', '--exit', '0'], { env }).stdout)[2];

describe('Cursor', () => {
  function setUp() {
    const project = new Project({ 'nextline.yaml': CONFIG });
    const common = { conversation_id: 'c', cursor_version: '3', workspace_roots: [project.root] };
    return { project, fire: (hook_event_name, fields) => send({ ...common, hook_event_name, ...fields }) };
  }
  const shell = (command, more) => ({ tool_name: 'Shell', tool_input: { command, ...more }, cwd: '' });

  test('meets the doors, is never told "allow", and cannot be asked', () => {
    const { project, fire } = setUp();
    const decision = (call) => fire('preToolUse', call)?.permission;
    const edit = (tool_name) => ({ tool_name, tool_input: { file_path: project.path('dist/a') } });
    const stopped = [shell('git push -f'), shell('terraform apply'), shell('rm a', { working_directory: 'dist' })];
    expect([...stopped, edit('Write'), edit('Delete')].map(decision)).toEqual(Array(5).fill('deny'));
    expect(
      [shell('rm a'), edit('Read'), { ...shell('ls'), tool_name: 'MCP:run' }].map((call) => fire('preToolUse', call)),
    ).toEqual([null, null, null]);
  });

  test("gets the prompt's line with its first result, and then each new one", () => {
    const { project, fire } = setUp();
    const afterCall = () => fire('postToolUse', { ...shell('ls'), tool_output: '{"exitCode":0,"stdout":""}' });
    expect([fire('beforeSubmitPrompt', { prompt: 'go' }), afterCall(), afterCall()]).toEqual([
      null,
      { additional_context: 'why: no a\nnext: write a' },
      null,
    ]);
    project.write({ a: '' });
    expect(afterCall()).toEqual({ additional_context: 'why: no b\nnext: write b' });
    expect(thirdVerb(project, { CURSOR_AGENT: '1', CURSOR_CONVERSATION_ID: 'c' })).toContain('still open');
  });

  test('is reminded at a stop, unless the person stopped it', () => {
    const { fire } = setUp();
    expect(fire('stop', { status: 'aborted', loop_count: 0 })).toBeNull();
    expect(fire('stop', { status: 'completed', loop_count: 0 }).followup_message).toContain('Before you stop');
  });
});

describe("VS Code's Copilot Chat", () => {
  function setUp() {
    const project = new Project({ 'nextline.yaml': CONFIG });
    const transcript_path = '/storage/GitHub.copilot-chat/transcripts/s.jsonl';
    const common = { timestamp: '2026-09-01T10:00:00Z', session_id: 's', cwd: project.root, transcript_path };
    return {
      project,
      fire: (hook_event_name, fields) => send({ ...common, hook_event_name, ...fields })?.hookSpecificOutput,
    };
  }

  test.each([
    ['run_in_terminal', { command: 'git push -f' }, 'deny'],
    ['run_in_terminal', { command: 'terraform apply' }, 'ask'],
    ['create_and_run_task', { task: { command: 'git', args: ['push', '-f'] } }, 'deny'],
    ['replace_string_in_file', { filePath: 'dist/a' }, 'deny'],
    ['multi_replace_string_in_file', { replacements: [{ filePath: 'src/a' }, { filePath: 'dist/a' }] }, 'deny'],
    ['apply_patch', { input: '*** Begin Patch\n*** Add File: dist/a\n+a' }, 'deny'],
    ['read_file', { filePath: 'dist/a' }, undefined],
    ['run_in_terminal', { command: 'git status' }, undefined],
  ])('%s with %j gets the decision %s', (tool_name, tool_input, decision) => {
    expect(setUp().fire('PreToolUse', { tool_name, tool_input })?.permissionDecision).toBe(decision);
  });

  test('gets the lines, the restraint and the reminder', () => {
    const { project, fire } = setUp();
    expect(fire('UserPromptSubmit', { prompt: 'go' }).additionalContext).toContain('next: write a');
    project.write({ a: '' });
    const call = { tool_name: 'create_file', tool_input: { filePath: 'a' }, tool_response: '' };
    expect(fire('PostToolUse', call).additionalContext).toContain('next: write b');
    expect(thirdVerb(project, { COPILOT_AGENT: '1' })).toContain('still open');
    expect(fire('Stop', { stop_hook_active: false })).toMatchObject({ hookEventName: 'Stop', decision: 'block' });
  });
});

test("a skill's own command meets the doors, where nobody can be asked", () => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  const decision = (command) => project.hook('PreSkillShellCommand', bash(command))?.decision;
  expect(['git push -f', 'terraform apply', 'git status'].map(decision)).toEqual(['block', 'block', undefined]);
});

describe('a payload that is not understood', () => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  const before = (tool_name, tool_input) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });

  test.each([
    ['claude', { hookName: 'pre_tool', command: 'git push -f' }, 'a payload without "hook_event_name"'],
    ['codex', { hook_event_name: 'BeforeRun' }, 'the event "BeforeRun"'],
    ['gemini', { hook_event_name: 'PreToolUse' }, 'the event "PreToolUse"'],
    ['claude', before('Execute', { command: 'git push -f' }), 'the input of the tool "Execute"'],
    ['claude', before('Bash', 'git push -f'), 'the input of the tool "Bash"'],
  ])('by the hook of %s is reported once in a session: %j', (host, payload, what) => {
    const fire = () => send({ session_id: host, ...payload }, project.root, host);
    expect([fire(), fire()]).toEqual([{ systemMessage: expect.stringContaining(what) }, null]);
  });

  test.each([
    { hook_event_name: 'SessionEnd' },
    before('ExitPlanMode', { plan: 'Go' }),
    before('SlashCommand', { command: '/review' }),
    before('mcp__box__run', { command: 'ls' }),
  ])('is not %j', (payload) => expect(send(payload, project.root)).toBeNull());
});
