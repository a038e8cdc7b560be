import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOSTS } from '../../vendors/registry.ts';
import { BIN, Project, removeProjects } from '../hooks/project.js';
import { CHAT_DRIVERS, runChatSession } from './chat-drivers.js';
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

function installed(host, config, files) {
  const project = new Project({ 'nextline.yaml': config, ...files }).install();
  project.program('nextline', `exec node '${BIN}' "$@"`);
  expect(project.cli(['init', '--host', host]).status).toBe(0);
  project.commit();
  return project;
}

describe.each(Object.keys(DRIVERS))('in the real %s', (host) => {
  const { shell, delegate, report, transcripts } = DRIVERS[host];

  const setUp = (config, files) => installed(host, config, files);

  /** The showings of the session's transcript, which must be those of its trace. */
  function showings(project) {
    const [recorded, traced] = [join(project.env.HOME, transcripts), '.nextline/traces'].map((path) =>
      project.json('analyze', path).showings.map(({ line, channel, text, verdict }) => [channel, text, verdict, line]),
    );
    expect(traced).toEqual(recorded);
    for (const [, , , id] of recorded) expect(id).toMatch(/^\w+$/);
    return recorded.map((showing) => showing.slice(0, 3));
  }

  test("the hook's line and a verb's line arrive, even after a long output, and analyze reads both records of it", async () => {
    const project = setUp(`${FLOW}trace: true\n`);
    const { main } = await runSession(host, project, {
      main: [shell('nextline run draft'), shell('nextline run ship | tail -3')],
    });
    expect(main[0]).toContain('why: there is no draft\nnext: nextline run draft');
    expect(main[1]).toContain('why: final.txt is missing\nnext: nextline run ship');
    expect(main[2]).toContain('done: every stage is met\nship ok');
    expect(project.cli(['doctor', '--host', host])).toMatchObject({ status: 0 });

    // Claude Code cuts off the end of a long output, so there the hook brings the verb's line.
    const brought = [
      ['verb', 'nextline run ship', 'undelivered'],
      ['hook', 'nextline run ship', 'followed'],
    ];
    expect(showings(project)).toEqual([
      ['hook', 'nextline run draft', 'followed'],
      ...(host === 'claude' ? brought : [['verb', 'nextline run ship', 'followed']]),
    ]);
  });

  test('the trace and the transcript agree on lines from the start, from progress, from a failure and from a door', async () => {
    const verbs = '  lint: { run: exit 3, fix: nextline run mend }\n';
    const doors = 'doors: { rules: [{ command: make deploy, instead: "Look first.\\nnext: nextline run look" }] }';
    const project = setUp(`${FLOW}${verbs}trace: true\nprogress: true\norientation: true\nreminder: true\n${doors}`);
    const commands = ['touch draft.txt', 'nextline run lint', 'make deploy', 'nextline run look', 'touch other.txt'];
    const { main } = await runSession(host, project, { main: commands.map((command) => shell(command)) });
    expect(main[1]).toContain('why: final.txt is missing\nnext: nextline run ship');
    expect(showings(project).map(([channel, text]) => `${channel}: ${text}`)).toEqual([
      'hook: nextline run draft',
      'hook: nextline run ship',
      'verb: nextline run mend',
      'hook: nextline run look',
      'verb: nextline run ship',
    ]);
  });

  test('in neither does a call follow a line that was printed during its own reply', async () => {
    const project = setUp(`${FLOW.replace(' && seq 20000', '')}trace: true\n`);
    // A host may run them at once, and a draft that ends after the shipping has no line to print.
    const together = [shell('nextline run draft'), shell('sleep 3 && nextline run ship')];
    // Gemini starts a reply's calls in any order. This settles the prompt's line first, and leaves the draft undone.
    const settle = shell('false && nextline run draft');
    await runSession(host, project, { main: [settle, together, shell('touch other.txt')] });
    expect(showings(project).map(([, , verdict]) => verdict)).toEqual([
      'followed',
      expect.not.stringMatching('followed'),
    ]);
  });

  test('a fresh subagent gets the step', async () => {
    const project = setUp(FLOW);
    const look = shell('nextline run look');
    const heard = await runSession(host, project, {
      main: [look, look, ...delegate('Go on.')],
      subagent: [look, report('Done.')],
    });
    expect(heard.subagent[0].includes("This is the project's step")).toBe(host !== 'gemini');
    expect(heard.subagent[1].slice(heard.subagent[0].length)).toContain('next: nextline run draft\nlook ok');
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
    expect(heard.subagent[1]).toContain('The review is malformed: it names no commit');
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

test.each(['codex', 'gemini'])('in the real %s, a path is judged from the folder that the call names', async (host) => {
  const project = installed(host, 'doors: { rules: [{ path: dist, instead: Build it. }] }', {
    'dist/a': '',
    'sub/dist/a': '',
  });
  const { shell } = DRIVERS[host];
  const { main } = await runSession(host, project, {
    main: [shell('touch dist/b', project.path('sub')), shell('touch c', project.path('dist'))],
  });
  expect(project.read('sub/dist/b')).toBe('');
  expect(main[2]).toContain('This project guards dist');
  expect(() => project.read('dist/c')).toThrow('ENOENT');
});

test('in the real codex, the one host that offers its question tool without a terminal, a question needs a class and its late answer is recorded', async () => {
  const project = installed('codex', 'questions: true\nanswers: true');
  const ask = (title) => ({
    name: 'request_user_input_async',
    input: { questions: [{ title, options: ['Yes', 'No'] }] },
  });
  const { main } = await runSession('codex', project, { main: [ask('Tabs?'), ask('[scope] Tabs?')] });
  expect(times(main[2], 'has no class')).toBe(1);
  expect(project.json('records').records).toEqual([]);
  const reply = JSON.stringify([{ question: '[scope] Tabs?', answer: 'Yes' }]);
  await runSession(
    'codex',
    project,
    {},
    `<send_user_message_question_reply>\n${reply}\n</send_user_message_question_reply>`,
  );
  expect(project.json('records').records).toMatchObject([{ class: 'scope', answer: 'Yes', approved: true }]);
});

test("in the real claude, the starter leads a day's work from a question to a pushed branch", async () => {
  const { shell } = DRIVERS.claude;
  const project = new Project({
    'package.json': '{ "scripts": { "test": "node check.js" } }',
    'check.js': "process.exitCode = require('fs').existsSync('broken') ? 1 : 0",
  }).install();
  project.cli(['init', '--host', 'claude']);
  project.write({ 'nextline.yaml': project.read('nextline.yaml').replace(/^# (?=progress|doors|reminder)/gm, '') });
  project.commit();
  project.publish();

  project.write({ 'mine.txt': 'the owner wrote this' });
  expect((await runSession('claude', project, { main: [shell('cat mine.txt')] }, 'What is here?')).main).toHaveLength(
    2,
  );

  const test = 'npx nextline run test';
  const steps = [
    ['touch broken new.js', ''],
    [test, 'next: npx nextline run test once the failure above is mended\ntest FAILED'],
    [`rm broken && ${test}`, 'next: git switch -c <branch>\ntest ok'],
    ['git push', 'This changes main, the default branch'],
    ['git switch -c work', 'next: git add -A && git commit -m "<message>"'],
    ['git add -A && git commit -m "Add new.js"', 'next: git push -u origin HEAD'],
    ['git push -u origin HEAD', 'done: every stage is met'],
  ];
  const { main } = await runSession('claude', project, { main: steps.map(([command]) => shell(command)) });
  expect(main).toHaveLength(steps.length + 1);
  for (const [at, [, heard]] of steps.entries()) expect(main[at + 1].slice(main[at].length - 200)).toContain(heard);
  expect(project.git('ls-tree', '--name-only', 'origin/work')).toContain('new.js');
});

const beside = (event, group) => (text) => {
  const settings = JSON.parse(text);
  settings.hooks[event] = [...(settings.hooks[event] ?? []), group];
  return JSON.stringify(settings);
};
const hooks = [{ type: 'command', command: 'true' }];
const EDITS = {
  'a comment': (text) => `// ours\n${text}`,
  'a trailing comma': (text) => text.replace(/\s*\}\s*$/, ',}'),
  'a BOM': (text) => `\ufeff${text}`,
  "another's matcher that is a number": beside('PreToolUse', { matcher: 5, hooks }),
  "another's matcher that is a list, after a call": beside('PostToolUse', { matcher: ['Bash'], hooks }),
  "another's matcher that is null, before a skill's command": beside('PreSkillShellCommand', { matcher: null, hooks }),
  'a matcher of null on the hook for prompts': (text) =>
    text.replace(/"(?:UserPromptSubmit|BeforeAgent)": \[\s*\{/, '$& "matcher": null,'),
  "another's matcher that is no pattern": beside('PreToolUse', { matcher: '(', hooks }),
};

/** The prompt's line shows whether the host ran the hooks. */
async function expectAgreement(host, project) {
  const { main } = await runSession(host, project, {}).catch(() => ({ main: [''] }));
  const { status, stdout } = project.cli(['doctor', '--host', host]);
  expect(status, stdout).toBe(main[0].includes('next: nextline run draft') ? 0 : 1);
}

describe.each(Object.keys(DRIVERS))('doctor agrees with the real %s', (host) => {
  test.each(Object.keys(EDITS))('on settings with %s', async (edit) => {
    const project = installed(host, FLOW);
    const { file } = HOSTS[host].install;
    await expectAgreement(host, project.write({ [file]: EDITS[edit](project.read(file)) }));
  });
});

test.each([
  [true, undefined],
  [true, false],
  [false, true],
])(
  "doctor agrees with the real claude on disableAllHooks: %s in the user's settings and %s in the local ones",
  async (user, local) => {
    const files = {
      '../home/.claude/settings.json': JSON.stringify({ disableAllHooks: user }),
      '.claude/settings.local.json': JSON.stringify({ disableAllHooks: local }),
    };
    await expectAgreement('claude', installed('claude', FLOW, files));
  },
);

test('doctor sees which hooks the real codex has approved, from a worktree too', async () => {
  const project = installed('codex', FLOW);
  await runSession('codex', project, {});
  project.git('worktree', 'add', '-q', '../tree');
  const doctor = (cwd) => project.cli(['doctor', '--host', 'codex'], { cwd }).stdout;
  expect(doctor(project.path('../tree'))).toContain('ok     Codex');
  const [config, settings] = ['../home/.codex/config.toml', '.codex/hooks.json'];
  project.write({ [config]: `${project.read(config)}enabled = false\n` });
  expect(doctor()).toMatch(/The hook for \w+ has enabled = false/);
  project.write({ [settings]: project.read(settings).replace('"timeout": 60', '"timeout": 30') });
  expect(doctor()).toContain('The hook for SessionStart has changed since it was approved');
});

test("the real copilot runs Claude Code's hooks, and gets their lines, refusals and reminder", async () => {
  const keys = 'progress: true\nreminder: true\ndoors: { rules: [{ path: dist, instead: Build it. }] }';
  const project = installed('claude', FLOW + keys);
  project.write({ '../home/.copilot/config.json': JSON.stringify({ trustedFolders: [project.root] }) });
  vi.stubEnv('PATH', project.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
  const { shell } = CHAT_DRIVERS.copilot;
  const look = shell('nextline run look');
  const create = { name: 'create', input: { path: project.path('dist/a'), file_text: 'a' } };
  const place = { root: project.root, home: project.env.HOME, hooks: { guard: 'true', after: 'true', stop: 'true' } };
  const { requests } = await runChatSession('copilot', place, [create, shell('touch draft.txt'), look, look, look]);
  const heard = requests.at(-1).messages.filter(({ role }) => role === 'tool' || role === 'user');
  expect(heard.map(({ content }) => content).join('\n')).toMatch(
    /next: nextline run draft.*guards dist.*(?:next: nextline run ship.*){3}still open: .*Before you stop/s,
  );
});
