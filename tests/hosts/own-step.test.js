// The user's own step function, and what else only a real host can show of the hooks.
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { HOSTS } from '../../vendors/registry.ts';
import { BIN, Project, REPOSITORY, removeProjects } from '../hooks/project.js';
import { DRIVERS, runSession } from './drivers.js';

afterAll(removeProjects);

function installed(host, config, files) {
  const project = new Project({ 'nextline.yaml': config, ...files }).install();
  cpSync(join(REPOSITORY, 'examples/your-cli'), project.root, { recursive: true, force: false });
  symlinkSync(REPOSITORY, project.path('node_modules/nextline'));
  project.program('nextline', `exec node '${BIN}' "$@"`);
  expect(project.cli(['init', '--host', host]).status).toBe(0);
  return project;
}

/** What each request adds to the one before it. */
const news = (heard) => heard.map((text, at) => text.slice(at > 0 ? heard[at - 1].length - 20 : 0));
const STEP = 'why: the flour is coarse\nnext: mill sift';

describe.each(Object.keys(DRIVERS))('in the real %s', (host) => {
  const { shell, delegate, report } = DRIVERS[host];

  test("a line from the CLI's own code comes twice, also when it is redirected, and reaches a subagent", async () => {
    const project = installed(host, '{}');
    const grind = ['node mill.mjs grind', 'python3 mill.py grind > log.txt', 'sh mill.sh grind'].map((each) =>
      shell(each),
    );
    const heard = await runSession(host, project, {
      main: [...grind, ...delegate('Go on.')],
      subagent: [shell('sh mill.sh grind'), report('Done.')],
    });
    const [, first, second, third] = news(heard.main);
    expect([first, second, third].map((text) => text.split(STEP).length - 1)).toEqual([1, 1, 0]);
    expect(third).toContain('still open: the flour is coarse');
    expect(heard.subagent[HOSTS[host].canBrief ? 0 : 1]).toContain(STEP);
  });

  test("a step command's line comes with the prompt and with the call that moves it", async () => {
    const project = installed(host, 'step: { run: sh step.sh }\nprogress: true');
    const { main } = await runSession(host, project, {
      main: ['touch flour.txt', 'touch other'].map((each) => shell(each)),
    });
    const [prompt, moved, unmoved] = news(main);
    expect(prompt).toContain('next: mill grind');
    expect(moved).toContain(STEP);
    expect(unmoved).not.toContain('next: ');
  });

  test("doctor agrees on what a neighbour's `matcher: null` does to each hook", async () => {
    const { file, events } = HOSTS[host].install;
    for (const nulled of [events.slice(2, 3), events.toSpliced(2, 1)]) {
      const project = installed(host, 'step: { run: sh step.sh }\nprogress: true\ndoors: true');
      const settings = JSON.parse(project.read(file));
      for (const event of nulled)
        settings.hooks[event].push({ matcher: null, hooks: [{ type: 'command', command: 'true' }] });
      project.write({ [file]: JSON.stringify(settings) });
      const { main } = await runSession(host, project, {
        main: ['touch flour.txt', 'git push -f'].map((each) => shell(each)),
      });
      const ranAll = ['next: mill grind', STEP, 'A force push'].every((text) => main.at(-1).includes(text));
      const { status, stdout } = project.cli(['doctor', '--host', host]);
      expect(status, `${nulled}\n${stdout}`).toBe(ranAll ? 0 : 1);
    }
  });
});

describe('in the real claude', () => {
  const { shell } = DRIVERS.claude;

  test('the hook brings the line after a failure whose output is cut, and a file gets every row', async () => {
    const project = installed('claude', 'verbs: { export: { run: "seq 100000; exit 3", fix: mill oil } }');
    const commands = ['nextline run export', 'nextline run export > rows.txt'];
    const { main } = await runSession('claude', project, { main: commands.map((each) => shell(each)) });
    for (const text of news(main).slice(1)) expect(text).toContain('why: export exited with 3\nnext: mill oil');
    expect(project.read('rows.txt').match(/^\d+$/gm)).toHaveLength(100_000);
  });

  test("a skill's own command meets the doors", async () => {
    const skill = '---\nname: tidy\ndescription: Tidy up\n---\n!`touch guarded`\n!`touch free`\n';
    const config = 'doors: { rules: [{ path: guarded, instead: Leave it. }] }';
    const project = installed('claude', config, { '.claude/skills/tidy/SKILL.md': skill });
    const { main } = await runSession('claude', project, {}, '/tidy');
    expect(main[0]).toContain('Leave it.');
    expect(['guarded', 'free'].map((file) => existsSync(project.path(file)))).toEqual([false, true]);
  });
});
