// The fixture is a folder of results as release 0.2.0 stored it, with what that release printed for it.
import { cpSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Project, removeProjects } from '../hooks/project.js';
import { fixture } from '../support/files.js';
import { ran, scores } from './grinder.js';

afterAll(removeProjects);

function opened() {
  const project = new Project({}, { git: false });
  cpSync(fixture('trial-0.2.0'), project.root, { recursive: true });
  return project;
}

test('the results of 0.2.0 open whole, with the tries that it lost and the output of its checks', () => {
  const project = opened();
  const { runs, lost, variants, planned } = JSON.parse(project.read('printed.json'));
  const result = project.json('trial', '--report', '--out', 'results');
  expect(result).toMatchObject({ runs, lost, variants, planned });
  expect(result.runs[0].check).toEqual({ exit: 1, output: 'Still coarse' });
  expect(result.lostTries).toMatchObject([
    { variant: 'told', run: 1, tokens: 110 },
    { variant: 'silent', run: 2, tokens: 220 },
  ]);
  expect(project.json('compare', 'results/silent', 'results/told').outcomes.after).toMatchObject({
    runs: 2,
    succeeded: 2,
  });
});

test('a trial of 0.2.0 goes on where it stopped', () => {
  const project = opened();
  const start = (env) => project.cli(['trial', '--yes', '--json', '--out', 'results'], { env });
  start({ BREAK: 'silent-2' });
  const { stdout, stderr } = start();
  expect([ran(stderr), scores(JSON.parse(stdout))]).toEqual([['silent/grind-2'], ['silent 0/2', 'told 2/2']]);
  expect(stderr).toContain('(880 tokens so far)');
});
