import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BIN, Project, REPOSITORY, removeProjects } from '../hooks/project.js';

afterAll(removeProjects);

const page = readFileSync(join(REPOSITORY, 'docs/trial.md'), 'utf8');
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));
const flat = (text) => text.replace(/\s+/g, ' ').trim();

test('the commands of the page on trials run, and print what it says', { timeout: 300_000 }, () => {
  const project = new Project({}, { git: false });
  cpSync(join(REPOSITORY, 'examples/walkthrough'), project.root, { recursive: true });
  project.program('nextline', `exec node '${BIN}' "$@"`);
  const statuses = [];
  let printed = '';
  for (const { language, text } of blocks) {
    if (language === 'sh') {
      const { status, stdout, stderr } = spawnSync('sh', ['-ec', text], { cwd: project.root, env: project.env });
      statuses.push(status);
      printed = flat(`${stdout}${stderr}`);
    } else if (language === 'text') for (const row of text.trim().split('\n')) expect(printed).toContain(flat(row));
    else if (language === 'yaml') expect(project.read('nextline.yaml')).toContain(text);
  }
  expect(statuses).toEqual([0, 0, 0, 0]);
});
