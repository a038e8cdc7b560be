import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { BIN, Project, removeProjects } from '../hooks/project.js';
import { DRIVERS, runSession } from './drivers.js';

afterAll(removeProjects);

const FLOW = `
stages:
  - { name: draft, done: { exists: draft.txt }, next: nextline run draft, why: there is no draft }
  - { name: final, done: { exists: final.txt }, next: nextline run ship }
verbs:
  draft: { run: touch draft.txt && seq 20000 }
  ship: { run: touch final.txt }
  look: { run: echo looked }
`;
const ALL =
  'orientation: true\ndoors: true\nreminder: true\ntrace: true\nverdicts: true\nsubagents: true\nquestions: true\nprStandard: true\n';

const times = (text, part) => text.split(part).length - 1;

describe.each(Object.keys(DRIVERS))('in the real %s', (host) => {
  const { shell, delegate, report, transcripts } = DRIVERS[host];

  function setUp(config, files = {}) {
    const project = new Project({ 'nextline.yaml': config, ...files }).install();
    project.program('nextline', `exec node '${BIN}' "$@"`);
    expect(project.cli(['init', '--host', host]).status).toBe(0);
    project.commit();
    return project;
  }

  const showings = (project, path) =>
    project.json('analyze', path).showings.map(({ channel, text, verdict }) => [channel, text, verdict]);

  test("the hook's line and a verb's line arrive, even after a long output, and analyze reads both records of it", async () => {
    const project = setUp(`${FLOW}trace: true\n`);
    const { main } = await runSession(host, project, {
      main: [shell('nextline run draft'), shell('nextline run ship | tail -3')],
    });
    expect(main[0]).toContain('why: there is no draft\nnext: nextline run draft');
    expect(main[1]).toContain('why: final.txt is missing\nnext: nextline run ship\ndraft ok');
    expect(main[2]).toContain('done: every stage is met\nship ok');
    expect(project.cli(['doctor', '--host', host])).toMatchObject({ status: 0 });

    const expected = [
      ['hook', 'nextline run draft', 'followed'],
      ['verb', 'nextline run ship', 'followed'],
    ];
    expect(showings(project, join(project.env.HOME, transcripts))).toEqual(expected);
    expect(showings(project, '.nextline/traces')).toEqual(expected);
  });

  test('the orientation arrives whole, a door refuses, a verb stops repeating, and the reminder blocks exactly once', async () => {
    const rules = Array.from({ length: 186 }, (_, index) => `- Rule ${index} holds in every part of the project.`).join(
      '\n',
    );
    const project = setUp(`${FLOW}${ALL.replace('true', '{ sections: [{ file: RULES.md }] }')}`, { 'RULES.md': rules });
    const orientation = project.context('SessionStart', { session_id: 'another' });
    expect(orientation.length).toBeGreaterThan(9500);

    const look = shell('nextline run look');
    const { main } = await runSession(host, project, {
      main: [shell('touch ran.txt && git push --force'), look, look, look],
    });
    expect(main[0].replaceAll('&lt;', '<').replaceAll('&gt;', '>')).toContain(orientation);
    expect(main[1]).toContain('A force push overwrites history');
    expect(() => project.read('ran.txt')).toThrow('ENOENT');
    expect(times(main[4], 'looked\nwhy: there is no draft\nnext:')).toBe(2);
    expect(times(main[4], 'looked\nstill open: there is no draft')).toBe(1);
    expect(main).toHaveLength(6);
    expect(main.map((request) => request.includes('Before you stop, this work is open')).indexOf(true)).toBe(5);
  });

  test('a malformed verdict comes back once, and the sound one is attested, with the tokens', async () => {
    const project = setUp(ALL);
    const commit = project.git('rev-parse', 'HEAD');
    const sound = `verdict: pass\ncommit: ${commit}\nconfidence: high\nfindings: none`;
    const heard = await runSession(host, project, {
      main: delegate('Review the change.'),
      subagent: [report('verdict: pass'), report(sound)],
    });
    expect(heard.subagent).toHaveLength(2);
    expect(heard.subagent[1]).toContain('The verdict is malformed: it names no commit');
    expect(project.json('records').records).toMatchObject([
      { kind: 'subagent', confidence: 'high', tokens: { input: 200, output: 20 } },
      { kind: 'verdict', result: 'pass', commit },
    ]);
  });

  test('a healthy session hears nothing after its start', async () => {
    const project = setUp(FLOW + ALL, { 'draft.txt': '', 'final.txt': '' });
    const { main } = await runSession(host, project, {
      main: [shell('git status --short'), shell('echo "git push --force"')],
    });
    expect(main).toHaveLength(3);
    expect(times(main[2], 'This project uses nextline.')).toBe(1);
    const traces = project.git('ls-files', '--others', '.nextline/traces').split('\n');
    const rows = traces.flatMap((file) => project.read(file).trim().split('\n').map(JSON.parse));
    expect(rows.map((row) => row.event ?? row.type)).toEqual([
      'timeline',
      'SessionStart',
      'prompt',
      'call',
      'result',
      'call',
      'result',
    ]);
  });

  test('a command that needs approval does not run while nobody is there to give it', async () => {
    const project = setUp('doors: { rules: [{ command: touch, answer: ask, instead: Leave it. }] }');
    const { main } = await runSession(host, project, { main: [shell('touch ran.txt')] });
    expect(main).toHaveLength(2);
    expect(() => project.read('ran.txt')).toThrow('ENOENT');
  });

  test('a clone without the package is not held up', async () => {
    const project = new Project({ 'nextline.yaml': FLOW + ALL });
    project.cli(['init', '--host', host]);
    const { main } = await runSession(host, project, { main: [shell('touch ran.txt')] });
    expect(main).toHaveLength(2);
    expect(main[1]).not.toContain('nextline run');
    expect(project.read('ran.txt')).toBe('');
  });
});

test('in the real codex, the one host that offers its question tool without a terminal, a question needs a class', async () => {
  const project = new Project({ 'nextline.yaml': 'questions: true' }).install();
  project.cli(['init', '--host', 'codex']);
  const options = ['Yes', 'No'].map((label) => ({ label, description: label }));
  const ask = {
    name: 'request_user_input',
    input: { questions: [{ id: 'a', header: 'Choice', question: 'Tabs?', options }] },
  };
  expect((await runSession('codex', project, { main: [ask] })).main[1]).toContain('"Tabs?" has no class');
});
