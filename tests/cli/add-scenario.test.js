import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { workflowFor } from '../../cli/github/workflow.ts';
import { cli, folder, ROOT } from '../support/files.js';
import { memo } from '../trials/rehearse/memo.js';

const { 'nextline.yaml': CONFIG, 'nextline.snap': SNAPSHOT, ...TOOL } = memo();
const read = (...path) => readFileSync(join(...path), 'utf8');

test('one command writes the config, the snapshot and the workflow of the examples', () => {
  const cwd = folder({ ...TOOL, 'package-lock.json': '{}' });
  mkdirSync(join(cwd, 'node_modules/nextline'), { recursive: true });
  const [{ commands }] = parse(CONFIG).rehearse.scenarios;
  expect(cli(['add-scenario', ...commands, '--workflow'], { cwd }).status).toBe(0);
  expect(['nextline.yaml', 'nextline.snap', '.github/workflows/nextline.yml'].map((name) => read(cwd, name))).toEqual([
    CONFIG,
    SNAPSHOT,
    read(ROOT, 'examples/github/nextline.yml').replace(/ # Whatever.*/, ''),
  ]);
});

test("a further scenario leaves the config's comments, the other scenarios' lines and the workflow", () => {
  const [config, stale] = [`# Ours.\n${CONFIG}`.replaceAll('\n', '\r\n'), SNAPSHOT.replace('body', 'title')];
  const cwd = folder({
    ...TOOL,
    'nextline.yaml': config,
    'nextline.snap': stale,
    '.github/workflows/nextline.yml': 'ours',
  });
  expect(cli(['add-scenario', '--workflow', '--setup', 'memo new a', 'memo status --memo a'], { cwd }).status).toBe(0);
  expect(read(cwd, 'nextline.yaml').startsWith(`${config}    - name: scenario-2\r\n`)).toBe(true);
  expect(read(cwd, 'nextline.snap').startsWith(`${stale}\n[scenario-2]\n`)).toBe(true);
  expect(read(cwd, '.github/workflows/nextline.yml')).toBe('ours');
});

test('a tool that prints only hints is gated by them', () => {
  const cwd = folder({ 't.sh': "[ $1 ] || { echo 'No project. Run `sh t.sh init` first.'; exit 1; }" });
  expect(cli(['add-scenario', 'sh t.sh'], { cwd }).status).toBe(0);
  expect([parse(read(cwd, 'nextline.yaml')).analyze, cli(['rehearse'], { cwd }).status]).toEqual([{ hints: true }, 0]);
});

test('a script that is not on the PATH is gated once the config names it, as the error says', () => {
  const cwd = folder({ 'mill.py': "import sys\nif sys.argv[1] == 'grind': print('next: mill sift')" });
  const [tools] = /tools: .*/.exec(cli(['add-scenario', 'mill grind'], { cwd }).stderr);
  writeFileSync(join(cwd, 'nextline.yaml'), tools);
  expect(cli(['add-scenario', 'mill grind'], { cwd }).stdout).toContain('accepted: mill sift');
  expect(cli(['add-scenario', 'mill grind; no-such-program'], { cwd }).stderr).not.toContain('your own tool');
});

test.each([
  [{}, ['memo', 'new', 'a'], 'Put each command in quotes'],
  [{}, ['memo new a', 'memo status'], 'there is no memo named undefined'],
  [{ 'nextline.yaml': CONFIG }, ['echo done'], 'printed a line'],
  [{ 'nextline.yaml': CONFIG }, ['--name', 'Main', 'memo new a'], 'Give another --name'],
  [{}, ['--name', '../up', 'memo new a'], '--name names a folder'],
])('with %j, %j is exit 2 and writes nothing', (files, args, cause) => {
  const cwd = folder({ ...TOOL, ...files });
  expect(cli(['add-scenario', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  const written = readdirSync(cwd).filter((name) => name.startsWith('nextline.'));
  expect(Object.fromEntries(written.map((name) => [name, read(cwd, name)]))).toEqual(files);
});

test('the workflow installs and builds as the project does, in the folder of its config', () => {
  const top = folder({
    'pnpm-lock.yaml': '',
    'cli/package.json': '{"scripts":{"build":"tsc"}}',
    'cli/node_modules/nextline/a': '',
  });
  expect(parse(workflowFor(top, 'cli')).jobs.lines.steps.slice(2)).toEqual([
    { run: expect.stringContaining('pnpm install') },
    { run: "cd 'cli' && npm run build" },
    { uses: './cli/node_modules/nextline', with: { 'working-directory': 'cli' } },
  ]);
});
