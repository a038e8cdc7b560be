import { afterAll, expect, test } from 'vitest';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const FLOW = `subject: films/{name}/page.html
stages:
  - { name: brief, done: { rows: { file: "films/{name}/brief.md", min: 2 } }, next: "write films/{name}/brief.md" }
  - { name: draft, done: { ran: dev }, next: "nextline run dev {name}" }
verbs:
  dev: { run: "true" }
  lint: { run: "false", fix: mend it }
`;
const AGENT = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'one' };
const brief = (rows) => ({ 'films/a/brief.md': `|a|b|\n|-|-|\n${'|1|2|\n'.repeat(rows)}` });
const setUp = (keys = 'progress: true') => new Project({ 'nextline.yaml': FLOW + keys, 'films/a/page.html': '' });
const afterCall = (project, fields) => project.context('PostToolUse', { ...bash('work'), ...fields });

test('the hook speaks after a call that moves the step, and not for a new reason alone', () => {
  const project = setUp();
  project.prompt();
  expect([afterCall(project), afterCall(project.write(brief(1)))]).toEqual([undefined, undefined]);
  expect(afterCall(project.write(brief(2)))).toBe('why: dev has not succeeded yet\nnext: nextline run dev a');
  expect([afterCall(project), project.prompt()]).toEqual([undefined, undefined]);
  project.age('films/a/page.html', 1);
  expect(afterCall(project.write({ 'films/b/page.html': '' }))).toContain('next: write films/b/brief.md');
});

test('without the key it says nothing', () => {
  const project = setUp('');
  project.prompt();
  expect(afterCall(project.write(brief(2)))).toBeUndefined();
});

test("it repeats no verb's line, and names no stage after a fix", () => {
  const project = setUp().write(brief(2));
  project.prompt();
  const error = project.cli(['run', 'lint'], { env: AGENT }).stdout;
  expect(project.context('PostToolUseFailure', { ...bash('nextline run lint'), error })).toBeUndefined();
  // This verb cannot tell its session, so only its output shows what was said.
  expect(afterCall(project, { tool_response: project.cli(['run', 'dev']) })).toBeUndefined();
});

test('a fresh subagent gets the line that its parent has used up, and the parent then hears what it moved', () => {
  const project = setUp();
  const said = () => project.cli(['after', 'look', '--exit', '0'], { env: AGENT }).stdout.includes('next: ');
  const subagent = { agent_id: 'x', agent_type: 'general-purpose' };
  expect([said(), said(), said()]).toEqual([true, true, false]);
  expect(project.context('SubagentStart', subagent)).toContain('next: write films/a/brief.md');
  expect(said()).toBe(true);
  expect(afterCall(project.write(brief(2)), subagent)).toContain('next: nextline run dev a');
  project.hook('SubagentStop', subagent);
  expect([afterCall(project), afterCall(project)]).toEqual([expect.stringContaining('run dev a'), undefined]);
});

test("Copilot CLI, which runs Claude Code's hooks, gets the line where it looks for it", () => {
  const project = setUp('progress: true\ntrace: true');
  const tool_result = { result_type: 'success', text_result_for_llm: 'no such file\n<exited with exit code 2>' };
  expect(project.hook('PostToolUse', { ...bash('work'), tool_result }).additionalContext).toContain(
    'next: write films/a',
  );
  expect(project.read('.nextline/traces/one.jsonl')).toContain('"text":"no such file\\n","status":"failed","exit":2');
});

test('while nothing changes, a call starts no git, and a commit is still noticed', () => {
  const stage = '{ name: a, done: { newer: { file: "out/{name}", than: "films/{name}" } }, next: "make {name}" }';
  const project = new Project({
    'nextline.yaml': `subject: films/{name}\nprogress: true\nstages: [${stage}]`,
    'films/a': '',
    'out/a': '',
  });
  project.age('out/a', 5);
  project.program('git', `echo >> '${project.scratch}/started'; PATH=\${PATH#*:} exec git "$@"`);
  expect(afterCall(project)).toContain('next: make a');
  afterCall(project);
  const started = project.read('../started');
  expect([afterCall(project), project.read('../started')]).toEqual([undefined, started]);
  project.commit();
  expect(afterCall(project)).toBe('done: every stage of a is met');
});
