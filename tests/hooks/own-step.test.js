// The step from the user's own code: given by a verb with --next, or asked of a command under step.run.
import { existsSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { afterVerb } from '../../hooks/index.ts';
import { BIN, bash, cloneOf, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const AGENT = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'one' };
const SIFT = { next: 'mill sift', why: 'the flour is coarse' };
const TEXT = 'why: the flour is coarse\nnext: mill sift';
const ODD = `make deploy SECRET_NAME=prod-db --pad-token eos -m 'a  "b"' {name} $HOME ${'x'.repeat(900)}`;

const after = (project, options) =>
  afterVerb({ verb: 'grind', exit: 0, cwd: project.root, env: AGENT, stdout: { write() {} }, ...options });
const afterCall = (project) => project.context('PostToolUse', { ...bash('touch a'), tool_response: { stdout: '' } });

describe('a line that a verb gives', () => {
  test('needs no config, comes twice in a row, and comes again once there was none', () => {
    const project = new Project();
    expect([1, 2, 3].map(() => after(project, SIFT))).toEqual([
      `${TEXT}\ngrind ok\n`,
      `${TEXT}\ngrind ok\n`,
      'still open: the flour is coarse (`nextline next` has the step)\ngrind ok\n',
    ]);
    expect(project.cli(['next']).stdout).toBe(`${TEXT}\n`);
    expect([after(project, { next: null }), after(project, SIFT)]).toEqual(['grind ok\n', `${TEXT}\ngrind ok\n`]);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('leaves nothing behind where there is no line', () => {
    const project = new Project({}, { git: false });
    expect(project.cli(['after', 'grind', '--exit', '0', '--next', '', '--why', '']).stdout).toBe('grind ok\n');
    expect([project.prompt(), existsSync(project.path('.nextline'))]).toEqual([undefined, false]);
  });

  test.each([[['--exit', '0', '--next', ODD]], [[`--next=${ODD}`, '--exit=0']]])(
    'arrives as it was written',
    (flags) => {
      const project = new Project();
      expect(project.cli(['after', 'grind', ...flags]).stdout).toBe(`next: ${ODD}\ngrind ok\n`);
      expect([project.prompt(), project.json('next').next]).toEqual([`next: ${ODD}`, ODD]);
    },
  );

  test('is said to a session and a subagent that have not seen it, while it is recent', () => {
    const project = new Project({ 'deep/a': '' });
    after(project, { ...SIFT, cwd: project.path('deep') });
    expect([project.prompt(), project.prompt({ session_id: 'two' })]).toEqual([undefined, TEXT]);
    expect(project.context('SubagentStart', { agent_id: 'a', agent_type: 'a' })).toContain(TEXT);
    project.age('.nextline/steps/project.json', 4 * 60);
    expect(project.prompt({ session_id: 'three' })).toBeUndefined();
  });

  test('is the fix after a failure, outlasts a failure without one, and is dropped after an interruption', () => {
    const project = new Project();
    expect(after(project, { exit: 3, next: 'mill oil' })).toBe('next: mill oil\ngrind FAILED (exit 3)\n');
    expect(after(project, { exit: 3 })).toBe('grind FAILED (exit 3)\n');
    expect(after(project, { ...SIFT, exit: 130 })).toBe('grind FAILED (exit 130)\n');
    expect(project.json('next').next).toBe('mill oil');
  });

  test("stands over the config's step until that moves", () => {
    const stages = '[{ name: a, done: { exists: a }, next: write a }, { name: b, done: { exists: b }, next: write b }]';
    const project = new Project({ 'nextline.yaml': `stages: ${stages}` });
    after(project, SIFT);
    expect([project.json('next').next, project.write({ a: '' }).json('next').next]).toEqual(['mill sift', 'write b']);
  });

  test('that is empty brings no stage of a starter that was written before it', () => {
    const project = new Project();
    expect(project.cli(['init']).stdout).toContain('delete them if your own code gives the step');
    expect(['', null].map((next) => after(project, { next }))).toEqual(['grind ok\n', 'grind ok\n']);
    expect(project.cli(['after', 'grind', '--exit', '0', '--next', '']).stdout).toBe('grind ok\n');
    expect(after(project)).toContain('next: git ');
  });

  test('names the installed nextline, also once a gate has written a config', () => {
    const project = new Project({ 'nextline.yaml': 'tools: { mill: [sh mill.sh] }', 'node_modules/.bin/nextline': '' });
    expect([1, 2, 3].map(() => after(project, SIFT))[2]).toContain('`npx nextline next`');
  });

  test('is not taken from a commit', () => {
    const origin = new Project();
    after(origin, SIFT);
    origin.git('add', '-f', '.');
    origin.commit();
    expect(cloneOf(origin.root).prompt({ session_id: 'two' })).toBeUndefined();
  });

  test('must be text', () => {
    expect(() => after(new Project(), { next: ['mill', 'sift'] })).toThrow('as text');
  });
});

describe('a step command', () => {
  const setUp = (rows, more = '') =>
    new Project({ 'nextline.yaml': `step: { run: cat step.txt }\n${more}`, 'step.txt': rows });

  test.each([
    [`\ufeffreading the mill\r\nWhy: the flour is coarse\r\n\x1b[1mnext:\x1b[0m mill sift\r\n`, TEXT],
    ['next: mill sift\nwhy: the flour is coarse\nnext: mill bag\n', TEXT],
    [`next: ${ODD}`, `next: ${ODD}`],
    ['what comes next: nobody knows\n', undefined],
    ['', undefined],
  ])('that prints %j gives its step, or none', (rows, text) => {
    const project = setUp(rows);
    expect(project.prompt()).toBe(text);
    expect(after(project)).toBe(`${text ? `${text}\n` : ''}grind ok\n`);
  });

  test('gets the restraint, the progress, the briefing and the reminder of stages', () => {
    const project = setUp(TEXT, 'progress: true\nreminder: true');
    expect([1, 2, 3].map(() => after(project).includes('next:'))).toEqual([true, true, false]);
    expect([project.prompt(), afterCall(project)]).toEqual([undefined, undefined]);
    const moves = ['next: mill bag', '', 'next: mill bag'].map((rows) =>
      afterCall(project.write({ 'step.txt': rows })),
    );
    expect(moves).toEqual(['next: mill bag', undefined, 'next: mill bag']);
    expect([project.stop(), project.stop()]).toEqual([expect.stringContaining(': mill bag'), undefined]);
    expect(project.context('SubagentStart', { agent_id: 'a', agent_type: 'a' })).toContain('next: mill bag');
  });

  test("gets the verb's name for its subject", () => {
    const project = new Project({ 'nextline.yaml': `step: { run: 'echo "next: mill sift $NEXTLINE_NAME"' }` });
    expect(after(project, { name: 'rye' })).toContain('next: mill sift rye\n');
  });

  test('that fails tells the person once, and neither the model nor the verb is held up', () => {
    const project = new Project({
      'nextline.yaml': `cli: node\nstep: { run: 'echo "next: no"; echo boom >&2; exit 3' }`,
    });
    const fault = expect.stringContaining('exited with 3 (boom)');
    expect([1, 2].map(() => project.hook('UserPromptSubmit'))).toEqual([{ systemMessage: fault }, undefined]);
    expect(after(project)).toMatch(/^warning: The step command .*\ngrind ok\n$/);
    expect(project.cli(['doctor'])).toMatchObject({ status: 1, stdout: fault });
  });

  test('that hangs is ended, and is not started again at the next call', () => {
    const step = '{ run: "echo >> starts; sleep 50", timeout: 1s }';
    const project = new Project({ 'nextline.yaml': `step: ${step}\nprogress: true\nreminder: true` });
    expect(project.hook('UserPromptSubmit')).toEqual({ systemMessage: expect.stringContaining('took too long') });
    expect([afterCall(project), project.read('starts')]).toEqual([undefined, '\n']);
  });

  test('that calls nextline in turn comes to an end, and uses up no showing', () => {
    const run = `nextline next; nextline after status --exit 0 --next 'mill sift'`;
    const project = new Project({ 'nextline.yaml': `step: { run: "${run}", timeout: 50s }` });
    project.program('nextline', `exec node '${BIN}' "$@"`);
    const said = () => project.cli(['after', 'grind', '--exit', '0'], { env: AGENT }).stdout;
    expect([said(), said()]).toEqual(Array(2).fill('next: mill sift\ngrind ok\n'));
  });

  test('cannot stand beside stages', () => {
    const project = setUp('', 'stages: [{ name: a, done: { exists: a }, next: go }]');
    expect(project.cli(['next'])).toMatchObject({ status: 2, stderr: expect.stringContaining('takes the place of') });
  });
});
