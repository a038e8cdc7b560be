// Nothing is lost, and nothing but the config decides what a hook does.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { startAdr } from '../../hooks/handlers/adr.ts';
import { openProject } from '../../hooks/project.ts';
import { BIN, cloneOf, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const FLOW = 'stages: [{ name: a, done: { ran: test }, next: go }]\nverbs: { test: { run: seq 50000 } }\n';
const AGENT = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'one' };
const DAY = 24 * 60;
const dayFile = (project) => project.path(`.nextline/records/${readdirSync(project.path('.nextline/records'))[0]}`);

/** From here on, the project's commands see a clock that is this many minutes ahead. */
function skew(project, minutes) {
  const clock = `const Real = Date;
    Date = class extends Real {
      constructor(...given) { super(...(given.length > 0 ? given : [Date.now()])); }
      static now() { return Real.now() + ${minutes * 60_000}; }
    };`;
  project.write({ '../clock.cjs': clock }).env.NODE_OPTIONS = `-r ${project.scratch}/clock.cjs`;
  return project;
}

test.each([
  ['.nextline', '../mine'],
  ...['logs', 'seen', 'sessions', 'traces', 'records', 'runs'].map((kind) => [`.nextline/${kind}`, '../mine/logs']),
  ['.nextline/traces/one.jsonl', '../mine/logs/2001-01-01.jsonl'],
  ['.nextline/.gitignore', '../mine/logs/absent'],
])('nothing is deleted or written through a link at %s', (link, target) => {
  const old = '../mine/logs/2001-01-01.jsonl';
  const project = new Project({ 'nextline.yaml': `${FLOW}trace: true\nreminder: true`, [old]: 'mine' });
  project.age(old, 60 * DAY);
  mkdirSync(dirname(project.path(link)), { recursive: true });
  symlinkSync(project.path(target), project.path(link));
  for (const event of ['SessionStart', 'UserPromptSubmit']) project.hook(event, { prompt: 'go' });
  project.cli(['run', 'test'], { env: AGENT });
  project.cli(['hold', 'freeze']);
  expect(readdirSync(project.path('../mine'), { recursive: true })).toEqual(['logs', 'logs/2001-01-01.jsonl']);
  expect(project.read(old)).toBe('mine');
});

test('the person is told where state cannot be kept', () => {
  const project = new Project({ 'nextline.yaml': `${FLOW}trace: true`, '.nextline': '' });
  expect(project.hook('UserPromptSubmit', { prompt: 'go' }).systemMessage).toMatch(/Cannot write .*traces/);
  expect(project.cli(['hold', 'a'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^nextline: Cannot write [^\n]*\n$/),
  });
  expect(project.cli(['after', 'test', '--exit', '0']).stdout).toContain('warning: this run was not recorded.');
});

test('a committed file cannot send a decision record out of the repository', () => {
  const project = new Project({ 'nextline.yaml': 'answers: true', '.adr-dir': '../mine' });
  expect(() => startAdr(openProject(project.root), 'Which?', 'This')).toThrow('leads out of the repository');
  expect(existsSync(project.path('../mine'))).toBe(false);
});

test('of the state that comes with a commit, only a hold counts', () => {
  const origin = new Project({ 'nextline.yaml': `${FLOW}board: { items: { run: cat ../items.json } }` });
  origin.write({ '../items.json': '[{ "id": "planted" }]' });
  for (const command of ['run test', 'board', 'close-day', 'hold freeze --item b']) origin.cli(command.split(' '));
  const config = { stages: [{ name: 'a', done: { passes: 'touch RAN' }, next: 'go' }] };
  origin.write({
    '.nextline/cache/config.json': JSON.stringify({
      version: 1,
      release: '0.1.0',
      source: origin.read('nextline.yaml'),
      config,
    }),
  });
  origin.git('add', '-f', '.');
  origin.commit();
  const clone = cloneOf(origin.root);
  clone.cli(['mark', 'watch']);
  expect(clone.gaps()).toEqual(['repository/a', 'items/read waits: source', 'b/hold waits: hold']);
  expect(clone.json('records').records.map(({ kind }) => kind)).toEqual(['hold', 'mark']);
  expect(existsSync(clone.path('RAN'))).toBe(false);
});

test('a row without its fields is skipped, and loses no other', () => {
  const project = new Project({ 'nextline.yaml': '' });
  project.cli(['hold', 'freeze']);
  const rows = [
    '{"kind":"hold"}',
    '{"kind":"ruling","time":"2030-01-01"}',
    '{"kind":"release","item":null,"time":"soon"}',
  ];
  appendFileSync(dayFile(project), rows.map((row) => row.replace('{', '{"version":1,')).join('\n'));
  expect(project.gaps()).toEqual(['board/hold waits: hold']);
  expect(project.cli(['records']).stdout).toMatch(/^[^\n]*freeze\n$/);
});

test.each([10, 400 * DAY])('a release and a hold take effect after one from a clock %i minutes ahead', (minutes) => {
  const project = new Project({ 'nextline.yaml': '' });
  skew(project, minutes).cli(['hold', 'early']);
  skew(project, 0).cli(['release']);
  expect(project.gaps()).toEqual([]);
  project.cli(['hold', 'freeze']);
  skew(project, 40 * DAY).hook('SessionStart');
  expect(project.json('board').gaps).toMatchObject([{ text: 'freeze' }]);
});

test('a hold and its release reach a clone however old they are', () => {
  const origin = new Project({ 'nextline.yaml': 'state: { branch: state, keep: 7d }' });
  origin.commit();
  const remote = origin.publish();
  skew(origin, -40 * DAY).cli(['hold', 'freeze']);
  const clone = cloneOf(remote);
  clone.hook('SessionStart');
  expect(clone.gaps()).toEqual(['board/hold waits: hold']);
  expect(skew(cloneOf(remote), -20 * DAY).cli(['release']).stdout).toBe('Released 1 hold.\n');
  clone.hook('SessionStart');
  expect(clone.gaps()).toEqual([]);
});

test('a release ends no hold that it had not seen, whatever the clocks say', () => {
  const origin = new Project({ 'nextline.yaml': 'state: { branch: state }' });
  origin.commit();
  const remote = origin.publish();
  const offline = cloneOf(remote);
  offline.git('remote', 'set-url', 'origin', `${remote}-gone`);
  for (const command of ['hold early', 'release']) skew(origin, 10).cli(command.split(' '));
  expect(offline.cli(['hold', 'freeze']).stdout).toContain('does not have this yet');
  offline.git('remote', 'set-url', 'origin', remote);
  offline.stop();
  expect(cloneOf(remote).json('board').gaps).toMatchObject([{ text: 'freeze' }]);
});

test('a day that was closed by a clock a week ahead does not silence this one', () => {
  const project = new Project({ 'nextline.yaml': `${FLOW}reminder: true` });
  skew(project, 7 * DAY).cli(['close-day']);
  expect(skew(project, 0).stop()).toContain('repository/a');
});

test('a repository that was committed as plain files cannot make git run a program', () => {
  const project = new Project({
    'nextline.yaml':
      'stages: [{ name: a, done: { ran: { verb: t, since: lib, skipIgnored: true } }, next: go }]\nverbs: { t: }',
    'lib/HEAD': 'ref: refs/heads/main\n',
    'lib/config': '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = "touch RAN; false"\n',
    'lib/objects/keep': '',
    'lib/refs/keep': '',
  });
  project.cli(['after', 't', '--exit', '0']);
  expect([project.json('next').state, existsSync(project.path('lib/RAN'))]).toEqual(['done', false]);
  project.git('-C', 'lib', 'ls-files', '-co');
  expect(existsSync(project.path('lib/RAN'))).toBe(true);
});

test('a hold that the disk takes only in part is an error, and the next one is whole', () => {
  const project = new Project({ 'nextline.yaml': '' });
  project.cli(['mark', 'watch']);
  appendFileSync(dayFile(project), '\n'.repeat(500 - statSync(dayFile(project)).size));
  const limited = ['-c', `trap '' XFSZ; ulimit -f 1; exec node "$0" hold ${'x'.repeat(600)}`, BIN];
  expect(spawnSync('sh', limited, { cwd: project.root, env: project.env, encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Cannot write'),
  });
  project.cli(['hold', 'freeze']);
  expect(project.json('board').gaps).toMatchObject([{ text: 'freeze' }]);
});

test('a command that times out takes its children with it, and one that only leaves a child passes', async () => {
  const stage = (run, timeout) => ({
    'nextline.yaml': `stages: [{ name: a, next: go, done: { passes: { run: "${run}", timeout: ${timeout} } } }]`,
  });
  const project = new Project(stage('sleep 60 & a=$!; timeout 60 sleep 60 & echo $a,$! > pid; wait', '1s'));
  expect(project.json('next').why).toContain('took too long');
  const state = () => spawnSync('ps', ['-o', 'stat=', '-p', project.read('pid').trim()], { encoding: 'utf8' }).stdout;
  await vi.waitFor(() => expect(state().trim()).toMatch(/^(?:Z\S*\s*)*$/), 10_000);
  expect(project.write(stage('sleep 5 & true', '3s')).json('next').state).toBe('done');
});

test('a quiet hook loads no package and none of the slow modules of Node', () => {
  const project = new Project({
    'nextline.yaml': 'stages: [{ name: a, done: { exists: a }, next: go }]\ndoors: true\ntrace: true\nprogress: true',
    '../spy.cjs': `process.on('exit', () => require('fs').writeSync(2, [...process.moduleLoadList, ...Object.keys(require.cache)].join('\\n')));`,
  });
  project.prompt();
  for (const event of ['PreToolUse', 'PostToolUse']) {
    const input = project.payload(event, { tool_name: 'Bash', tool_input: { command: 'git status && npm test' } });
    const { stderr } = project.cli(['hook', 'claude'], {
      input,
      env: { NODE_OPTIONS: `-r ${project.scratch}/spy.cjs` },
    });
    expect(stderr).toContain('NativeModule fs');
    expect(
      stderr
        .split('\n')
        .filter((name) =>
          /node_modules|load-config|^NativeModule (?:crypto|child_process|zlib|net|tty|stream)$/.test(name),
        ),
    ).toEqual([]);
  }
});

test('with an empty HOME, no config is cached in the project, where a commit could bring one', () => {
  const project = new Project({ 'nextline.yaml': 'stages: [{ name: a, done: { exists: a.md }, next: write a.md }]' });
  project.env.HOME = '';
  expect(project.cli(['next']).stdout).toContain('next: write a.md');
  expect(existsSync(project.path('.cache'))).toBe(false);
});
