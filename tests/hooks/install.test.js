import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { afterAll, expect, test } from 'vitest';
import { hookEntry } from '../../hooks/install/command.ts';
import { openSettings } from '../../hooks/install/install.ts';
import { HOST_NAMES, HOSTS } from '../../vendors/registry.ts';
import { bash, Project, REPOSITORY, removeProjects } from './project.js';

afterAll(removeProjects);

const FILE = '.claude/settings.json';
const OTHER = '{ "hooks": [{ "type": "command", "command": "other" }] }';

test.each([
  '{}',
  '{\n}\n',
  '{"model":"a"}',
  '{ "hooks": {} }\n',
  '{\n  "hooks": {\n    "Stop": []\n  }\n}\n',
  `\ufeff{\r\n\t"hooks": { "Stop": [${OTHER}] },\r\n\t"a": 1\r\n}\r\n`,
  `{\r\n\t// mine\r\n\t"hooks": { "AfterAgent": [${OTHER}] }, /* too */\r\n\t"a": 1 // last\r\n}\r\n`,
])('installing twice and uninstalling leaves %j byte for byte', (text) => {
  // Only Gemini CLI reads settings that have comments.
  const host = text.includes('//') ? 'gemini' : 'claude';
  const { file, events } = HOSTS[host].install;
  const project = new Project({ [file]: text });
  project.cli(['init', '--host', host]);
  const once = project.read(file);
  const errors = [];
  expect(Object.keys(parse(once.trim(), errors).hooks).sort()).toEqual(events.toSorted());
  expect(errors).toEqual([]);
  expect(once).not.toMatch(/npx|\/tmp/);
  project.cli(['init', '--host', host]);
  expect(project.read(file)).toBe(once);
  project.cli(['uninstall']);
  expect(project.read(file)).toBe(text);
});

test('a hook that was added after ours survives the uninstall', () => {
  const project = new Project();
  project.cli(['init', '--host', 'claude']);
  const settings = JSON.parse(project.read(FILE));
  settings.hooks.Stop.push(JSON.parse(OTHER));
  project.write({ [FILE]: JSON.stringify(settings, null, 2) }).cli(['uninstall']);
  expect(JSON.parse(project.read(FILE))).toEqual({ hooks: { Stop: [JSON.parse(OTHER)] } });
});

test('settings that do not parse are exit 2, and nothing is written', () => {
  const project = new Project({ [FILE]: '{\n"a": }' });
  expect(project.cli(['init', '--host', 'codex', 'claude'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('settings.json:2'),
  });
  expect(project.git('status', '--porcelain', '-uall')).toBe(`?? ${FILE}`);
});

test('init writes a starter that works, doctor says what is missing, and uninstall removes the files it made', () => {
  const project = new Project({ 'package.json': '{ "scripts": { "test": "node --test" } }' }).install();
  expect(project.cli(['init', '--host', 'codex', 'gemini']).stdout).toContain('/hooks');
  expect(project.cli(['next']).stdout).toContain('next: npx nextline run test');
  expect(project.cli(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^ok +nextline.yaml\nwrong +Codex: .*trusts none.*\nok +Gemini CLI\n$/),
  });
  project.cli(['uninstall']);
  expect(['.codex', '.gemini', 'nextline.yaml'].map((file) => existsSync(project.path(file)))).toEqual([
    false,
    false,
    true,
  ]);
});

test('doctor notices that the package is not installed', () => {
  const project = new Project();
  project.cli(['init', '--host', 'claude']);
  expect(project.cli(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('The hook gave no answer'),
  });
});

test.each([
  ['claude', '{\n// mine\n}', ':2: Claude Code throws away settings that have a comment'],
  ['claude', '{\n"a": [1,]\n}', ':2: Claude Code throws away settings that have a trailing comma'],
  ['codex', '\ufeff{}', ':1: Codex throws away settings that have a byte order mark'],
])('settings that %s would throw away, %j, are not installed into', (host, text, cause) => {
  const { file } = HOSTS[host].install;
  const project = new Project({ [file]: text });
  expect(project.cli(['init', '--host', host])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(project.read(file)).toBe(text);
});

test('uninstall takes the hooks out of settings behind a link, and leaves the link', () => {
  const project = new Project({ '../mine/settings.json': '' });
  symlinkSync('../mine', project.path('.claude'));
  project.cli(['init', '--host', 'claude']);
  expect(project.cli(['uninstall']).status).toBe(0);
  expect(JSON.parse(project.read(FILE))).toEqual({});
});

const fire = (project, host, event, { fields, cwd = project.root, env } = {}) =>
  spawnSync('sh', ['-c', hookEntry(host, event).command], {
    cwd,
    env: { ...project.env, ...env },
    input: project.payload(event, { ...fields, cwd }),
    encoding: 'utf8',
    timeout: 30_000,
  });

test.each(HOST_NAMES)('before the package is installed, the person is told at the start of a session of %s', (host) => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  const [start, ...others] = HOSTS[host].install.events.map((event) => fire(project, host, event));
  expect(JSON.parse(start.stdout).systemMessage).toContain('hooks and doors are off');
  for (const other of others) expect(other).toMatchObject({ status: 0, stdout: '' });
});

test.each(['C:/Users/dev/shop', 'C:\\Users\\dev\\shop', '//server/share'])('the command ends under %s', (folder) => {
  expect(fire(new Project(), 'claude', 'Stop', { env: { CLAUDE_PROJECT_DIR: folder } }).status).toBe(0);
});

test("a sibling worktree without packages uses the main one's", () => {
  const project = new Project({ 'nextline.yaml': 'doors: true' }).install();
  project.commit();
  project.git('worktree', 'add', '-q', '../tree');
  const call = { fields: bash('git push -f origin work'), cwd: project.path('../tree') };
  expect(fire(project, 'claude', 'PreToolUse', call).stdout).toContain('A force push');
});

const group = (command) => [{ hooks: [{ type: 'command', command }] }];

test.each(['0.1.0', '0.2.0'])('doctor notes the hooks of %s, init renews them, and uninstall takes them', (release) => {
  const old = readFileSync(join(REPOSITORY, 'tests/fixtures/released-state', release, 'settings.json'), 'utf8');
  const project = new Project({ [FILE]: old, 'nextline.yaml': 'cli: node' }).install();
  expect(project.cli(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining("earlier release's") });
  project.cli(['init', '--host', 'claude']);
  for (const [event, groups] of Object.entries(JSON.parse(project.read(FILE)).hooks))
    expect(groups).toEqual([{ hooks: [hookEntry('claude', event)] }]);
  project.write({ [FILE]: old }).cli(['uninstall']);
  expect(existsSync(project.path(FILE))).toBe(false);
});

test.each([
  ['./guard.sh # runs before the nextline hook does', { added: true, kept: true }],
  ['echo "nextline hook claude is next"', { added: true, kept: true }],
  ['./guard.sh && nextline hook claude', { added: false, kept: true }],
  ['tee -a log | npx nextline hook claude', { added: false, kept: true }],
  [`${hookEntry('codex', 'Stop').command}; ./guard.sh`, { kept: true }],
  ['bin/nextline hook claude', { added: false, kept: false }],
])("the user's own hook %s stays unless it does nothing but run nextline", (command, expected) => {
  const project = new Project({ [FILE]: JSON.stringify({ hooks: { Stop: group(command) } }) });
  const commands = () => JSON.parse(project.read(FILE)).hooks?.Stop?.map(({ hooks }) => hooks[0].command) ?? [];
  project.cli(['init', '--host', 'claude']);
  const [first, added] = commands();
  project.cli(['uninstall']);
  expect(first).toBe(command);
  expect({ added: Boolean(added), kept: commands().includes(command) }).toMatchObject(expected);
});

test.each([
  ['exits with 1', 'exit 1'],
  ['is killed', 'kill -KILL $$'],
])('a hook that %s is told of at every event', (_, script) => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  project.program('nextline', script);
  const { status, stdout } = fire(project, 'claude', 'PreToolUse', { fields: bash('git push -f') });
  expect([status, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining('doors are off')]);
});

test('compiled code that is damaged is made again, and the doors hold', () => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  const copy = (file) => project.path(`../copy/${file}`);
  for (const file of ['package.json', 'dist/nextline.cjs', 'dist/agent.cjs'])
    cpSync(join(REPOSITORY, file), copy(file));
  const input = project.payload('PreToolUse', bash('git push -f'));
  const answer = () => spawnSync('node', [copy('dist/nextline.cjs'), 'hook', 'claude'], { input, env: project.env });
  project.prompt();
  answer();
  const cache = copy(`dist/${readdirSync(copy('dist')).find((name) => name.endsWith('.cache'))}`);
  const sound = readFileSync(cache);
  for (const [from, to] of [[20_000], [20_000, 24_096]]) {
    writeFileSync(cache, Buffer.from(sound).fill(0, from, to));
    expect(String(answer().stdout)).toContain('A force push');
    expect(readFileSync(cache).includes(Buffer.alloc(4096))).toBe(false);
  }
});

test.each([
  ['2.1.358', true],
  ['2.1.99', false],
])("with doors and Claude Code %s, a skill's commands get a hook that is never committed: %s", (version, isAdded) => {
  const project = new Project({ 'nextline.yaml': 'doors: true' });
  const local = '.claude/settings.local.json';
  project.program('claude', `echo '${version} (Claude Code)'`);
  project.cli(['init', '--host', 'claude']);
  expect(existsSync(project.path(local))).toBe(isAdded);
  expect(project.read(FILE)).not.toContain('PreSkillShellCommand');
  expect(project.git('status', '--porcelain', '-uall')).not.toContain(local);
  project.cli(['uninstall']);
  expect(existsSync(project.path('.claude'))).toBe(false);
});

/** What would keep a host from running the hooks that are installed in the project. */
function obstacles(project, host) {
  const { settings } = openSettings(project.root, host);
  const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
  const installation = { root: project.root, settings: settings.value, installed: settings.installed(), read };
  return HOSTS[host].install.obstacles({ ...installation, env: project.env }).join('\n');
}

test.each([
  ['claude', '../home/.claude/settings.json', { disableAllHooks: true }, 'disableAllHooks is set'],
  ['claude', '.claude/settings.local.json', { disableAllHooks: true }, 'settings.local.json'],
  ['gemini', '../home/.gemini/settings.json', { hooksConfig: { enabled: false } }, 'hooksConfig.enabled is false'],
])('doctor sees that the hooks of %s are off in %s', (host, file, settings, fault) => {
  const project = new Project();
  project.cli(['init', '--host', host]);
  expect(obstacles(project, host)).toBe('');
  expect(obstacles(project.write({ [file]: JSON.stringify(settings) }), host)).toContain(fault);
});

test.each([
  ['claude', 'PreToolUse', false, "none of that file's hooks run"],
  ['claude', 'PreSkillShellCommand', false, "none of that file's hooks run"],
  ['claude', 'Stop', true, 'so it is skipped'],
  ['claude', 'Stop', false, /^$/],
  ['gemini', 'AfterAgent', true, /^$/],
])('doctor knows what %s makes of a matcher of null under %s (our own: %s)', (host, event, isOwn, fault) => {
  const project = new Project();
  const { file } = HOSTS[host].install;
  project.cli(['init', '--host', host]);
  const { hooks } = JSON.parse(project.read(file));
  if (isOwn) hooks[event][0].matcher = null;
  else hooks[event] = [...(hooks[event] ?? []), { matcher: null, ...JSON.parse(OTHER) }];
  expect(obstacles(project.write({ [file]: JSON.stringify({ hooks }) }), host)).toMatch(fault);
});
