import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { afterVerb } from '../../hooks/index.ts';
import { BIN, Project, REPOSITORY, removeProjects } from './project.js';

afterAll(removeProjects);

const AGENT = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'one' };
const CONFIG = `stages:
  - { name: built, done: { ran: build }, next: site build }
verbs:
  build:
`;

test.each(['site.sh', 'site.mjs', 'site.py'])(
  'the program %s, which follows the manual of 0.2.0, ends each verb with the step, or with the fix',
  (file) => {
    const project = new Project();
    cpSync(join(REPOSITORY, 'tests/fixtures/released-cli'), project.root, { recursive: true });
    mkdirSync(project.path('node_modules'));
    symlinkSync(REPOSITORY, project.path('node_modules/nextline'));
    project.program('nextline', `exec node '${BIN}' "$@"`);
    const env = { ...project.env, ...AGENT, PATH: `${project.env.PATH}:${process.env.PATH}` };
    const site = (verb) => spawnSync(project.path(file), [verb, 'hello'], { cwd: project.root, env, encoding: 'utf8' });

    expect(site('build')).toMatchObject({
      status: 0,
      stdout: 'build: hello\nwhy: publish has not succeeded yet\nnext: site publish hello\nbuild ok\n',
    });
    expect(site('publish').stdout).toBe('publish: hello\ndone: every stage of hello is met\npublish ok\n');
    project.write({ 'posts/hello.md': 'Hello\n' });
    expect(site('build')).toMatchObject({
      status: 1,
      stdout:
        'hello has no title\nwhy: build exited with 1\nnext: edit posts/hello.md to give it a title\nbuild FAILED (exit 1)\n',
    });
  },
);

test.each(['mill.sh', 'mill.mjs', 'mill.py'])('the example %s gives its own step, with no config', (file) => {
  const project = new Project();
  cpSync(join(REPOSITORY, 'examples/your-cli'), project.root, { recursive: true });
  mkdirSync(project.path('node_modules'));
  symlinkSync(REPOSITORY, project.path('node_modules/nextline'));
  expect(readFileSync(join(REPOSITORY, 'docs/your-cli.md'), 'utf8')).toContain(project.read(file));
  project.program('nextline', `exec node '${BIN}' "$@"`);
  const env = { ...project.env, PATH: `${project.env.PATH}:${process.env.PATH}` };
  const mill = (verb) => spawnSync(project.path(file), [verb], { cwd: project.root, env, encoding: 'utf8' }).stdout;
  expect(['grind', 'sift'].map(mill)).toEqual(['why: the flour is coarse\nnext: mill sift\ngrind ok\n', 'sift ok\n']);
});

test('called 13 times, afterVerb gives the line twice', () => {
  const project = new Project({ 'nextline.yaml': CONFIG });
  let printed = '';
  const stdout = { write: (text) => (printed += text) };
  const texts = Array.from({ length: 13 }, () =>
    afterVerb({ verb: 'preview', exit: 0, cwd: project.root, env: AGENT, stdout }),
  );
  expect(printed).toBe(texts.join(''));
  expect(printed.match(/^next: site build$/gm)).toHaveLength(2);
  expect(texts[12]).toBe('still open: build has not succeeded yet (`nextline next` has the step)\npreview ok\n');
});

test.each([
  ['build --exit 3', 'build FAILED (exit 3)\n'],
  ['build --exit=0', 'done: every stage is met\nbuild ok\n'],
  ['--exit 0 build', 'done: every stage is met\nbuild ok\n'],
  [
    'biuld --exit 130',
    'warning: "biuld" is not under verbs. Add it, unless you meant "build".\nbiuld FAILED (exit 130)\n',
  ],
])('`nextline after %s` exits with 0', (words, stdout) => {
  expect(new Project({ 'nextline.yaml': CONFIG }).cli(['after', ...words.split(' ')])).toMatchObject({
    status: 0,
    stdout,
  });
});

test.each([
  ['after build', 'needs a verb and its exit code'],
  ['after build --exit ok', 'needs a verb and its exit code'],
  ['run build', 'has no "run"'],
])('`nextline %s` says what is wrong, and records nothing', (words, cause) => {
  const project = new Project({ 'nextline.yaml': CONFIG });
  expect(project.cli(words.split(' '))).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(project.json('next').state).toBe('next');
});

const VALUES = `subject: jobs/{name}/plan.md
values:
  source: { file: "jobs/{name}/plan.md", pattern: 'data/.+\\.csv' }
  rate: { file: "jobs/{name}/plan.md", pattern: '^rate: (\\d+)$' }
stages:
  - { name: load, done: { exists: out }, next: "tool load {source} --job {name}", why: "{source} is not loaded" }
verbs:
  load: { fix: "tool load {source} --rate {rate}" }
`;

test.each([
  ['Use data/a.csv.', 'why: data/a.csv is not loaded\nnext: tool load data/a.csv --job x'],
  [
    'data/$(id) {name}.csv',
    "why: data/$(id) {name}.csv is not loaded\nnext: tool load 'data/$(id) {name}.csv' --job x",
  ],
  [
    'Nothing yet.',
    'why: source is missing: nothing in jobs/x/plan.md matches /data/.+\\.csv/\nnext: edit jobs/x/plan.md to give the missing source',
  ],
])('the plan "%s" gives a line with its value as one word, or says what is missing', (plan, text) => {
  expect(new Project({ 'nextline.yaml': VALUES, 'jobs/x/plan.md': plan }).json('next').text).toBe(text);
});

test("a fix line takes values too, and a pattern's group is the value", () => {
  const project = new Project({ 'nextline.yaml': VALUES, 'jobs/x/plan.md': '\ufeffrate: 50\r\ndata/a.csv\r\n' });
  expect(project.cli(['after', 'load', '--exit', '1']).stdout).toContain('next: tool load data/a.csv --rate 50\n');
});
