// The README's three readers, each in a folder that holds only what that reader has.
import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BIN, Project, REPOSITORY, removeProjects } from './hooks/project.js';
import { read } from './support/pages.js';
import { memo } from './trials/rehearse/memo.js';

afterAll(removeProjects);

function blocksOf(title) {
  const section = read('README.md')
    .split(/^## /m)
    .find((each) => each.startsWith(title));
  const blocks = [...section.matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return (language) =>
    blocks
      .filter(([, each]) => each === language)
      .map(([, , text]) => text)
      .join('');
}

function installedIn(files, options) {
  const project = new Project({ ...files, 'node_modules/.bin/.keep': '' }, options);
  symlinkSync(BIN, project.path('node_modules/.bin/nextline'));
  symlinkSync(REPOSITORY, project.path('node_modules/nextline'));
  const shell = (script, expected = 0) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
      cwd: project.root,
      env: project.env,
      encoding: 'utf8',
    });
    expect(status, `${script}\n${stdout}${stderr}`).toBe(expected);
    return stdout;
  };
  return { project, shell };
}

test('a maintainer with transcripts gets the findings, and a page', () => {
  const block = blocksOf('See what agents met');
  const { project, shell } = installedIn({}, { git: false });
  cpSync(join(REPOSITORY, 'transcripts'), project.path('transcripts'), { recursive: true });
  expect(shell(block('sh'))).toContain(block('text'));
  expect(project.read('report.html')).toContain('<title>');
});

test('a CLI is gated as it is, and a line that falls behind then fails', () => {
  const block = blocksOf('Gate a CLI');
  const { 'memo.js': tool, 'package.json': manifest } = memo();
  const { project, shell } = installedIn({ 'memo.js': tool, 'package.json': manifest, '.gitignore': 'node_modules' });
  expect(shell(block('sh'))).toContain('Check passed');
  project.write({ 'memo.js': memo(['PARTS[done.length]', 'done.at(-1) ?? PARTS[0]'])['memo.js'] });
  expect(shell('npx nextline rehearse', 1)).toContain(block('text'));
});

test('a line from code is printed, from Node and from a shell, and the hooks bring it to a new session', () => {
  const block = blocksOf('Print a line');
  const { project, shell } = installedIn({ 'mill.mjs': block('js') }, { git: false });
  expect(shell('node mill.mjs')).toContain(block('text'));
  expect(shell(block('sh'))).toContain(block('text'));
  const [{ command }] = JSON.parse(project.read('.claude/settings.json')).hooks.UserPromptSubmit[0].hooks;
  const input = JSON.stringify({
    session_id: 's',
    cwd: project.root,
    hook_event_name: 'UserPromptSubmit',
    prompt: 'Go.',
  });
  const { stdout } = spawnSync('sh', ['-c', command], { cwd: project.root, env: project.env, input });
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain('next: mill sift');
});
