import { spawnSync } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BIN, Project, removeProjects } from './hooks/project.js';
import { jsonl } from './support/files.js';
import { read } from './support/pages.js';
import { fails, run, session } from './support/session.js';
import { memo } from './trials/rehearse/memo.js';

afterAll(removeProjects);

const SKILL = read('skills/nextline/SKILL.md');

test('the skill is named after its folder, and says when to use it', () => {
  expect(parse(SKILL.split('---\n')[1])).toEqual({
    name: 'nextline',
    description: expect.stringContaining('Use when'),
  });
});

test('each of its commands runs, from a finding to the sign that it is gone', () => {
  const { 'memo.js': tool, 'package.json': manifest } = memo();
  const project = new Project({ 'memo.js': tool, 'package.json': manifest });
  const before = [
    run('memo new a', 'Next: memo status --name a'),
    fails('memo status --name a', 1, "unknown option '--name'"),
  ];
  const after = [run('memo new a', 'Next: memo status --memo a'), run('memo status --memo a')];
  const history = `../home/.claude/projects/${project.root.replace(/[^a-z\d]/gi, '-')}`;
  for (let at = 0; at < 16; at++) {
    const [steps, day] = at < 8 ? [before, '2026-03-01'] : [after, '2026-04-01'];
    project.write({ [`${history}/${at}.jsonl`]: jsonl(session(steps, { id: `s${at}`, day, cwd: project.root })) });
  }
  project.program('npx', `shift; exec node '${BIN}' "$@"`);

  const values = { commands: "'memo new a'", date: '2026-03-15' };
  const printed = [...SKILL.matchAll(/^ +(npx .+)$/gm)].map(([, command]) => {
    const filled = command.replace(/<(\w+)>/, (_, name) => values[name]);
    const { status, stdout, stderr } = spawnSync('sh', ['-c', filled], {
      cwd: project.root,
      env: project.env,
      encoding: 'utf8',
    });
    expect(status, `${filled}\n${stdout}${stderr}`).toBe(0);
    values.id ??= /^ +([\da-f]{8}) {2}/m.exec(stdout)[1];
    return stdout;
  });
  expect(printed).toEqual([
    expect.stringContaining('as told were accepted'),
    expect.stringContaining('memo status --name a'),
    expect.stringContaining('accepted: memo status'),
    expect.stringContaining('Check passed'),
    expect.stringContaining('Check passed'),
    expect.stringMatching(new RegExp(`Gone[^]*${values.id}`)),
  ]);
});
