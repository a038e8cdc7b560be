import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { BIN, Project, REPOSITORY, removeProjects } from './hooks/project.js';
import { cli, jsonl } from './support/files.js';
import { run, session } from './support/session.js';

afterAll(removeProjects);

const [opening, ...sections] = readFileSync(join(REPOSITORY, 'README.md'), 'utf8').split(/^## /m);
const blocksOf = (part) => [...part.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => [language, text]);

test('the report that opens the README is what the CLI prints', () => {
  const [[, report]] = blocksOf(opening);
  expect(cli(['analyze', 'transcripts/before'], { cwd: REPOSITORY }).stdout.startsWith(report)).toBe(true);
});

test('the four steps can be followed in an empty folder, and print what the README says', () => {
  const project = new Project({}, { git: false });
  const history = session([run('reel new', 'next: reel dev'), run('reel dev')]);
  project.write({
    [`../home/.claude/projects/${project.root.replace(/[^a-z\d]/gi, '-')}/a.jsonl`]: jsonl(history),
    'node_modules/.bin/.keep': '',
  });
  symlinkSync(BIN, project.path('node_modules/.bin/nextline'));
  const shell = (command, input) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', command], {
      cwd: project.root,
      env: project.env,
      input,
    });
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
    return stdout.toString();
  };
  const firstPrompt = () => {
    const [{ command }] = JSON.parse(project.read('.claude/settings.json')).hooks.UserPromptSubmit[0].hooks;
    const payload = { session_id: 's', cwd: project.root, hook_event_name: 'UserPromptSubmit', prompt: 'Go.' };
    return JSON.parse(shell(command, JSON.stringify(payload))).hookSpecificOutput.additionalContext;
  };

  const steps = sections.filter((section) => /^\d\. /.test(section));
  expect(steps.length).toBe(4);
  let printed = '';
  for (const [language, text] of steps.flatMap(blocksOf)) {
    if (language === 'yaml') appendFileSync(project.path('nextline.yaml'), text);
    else if (language === 'text') expect(printed).toContain(text);
    else
      for (const command of text.trim().split('\n'))
        printed += `${shell(command)}${command.includes(' init ') ? firstPrompt() : ''}\n`;
  }
  expect(printed).toContain('Check passed');
});
