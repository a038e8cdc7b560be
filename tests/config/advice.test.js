import { afterAll, expect, test } from 'vitest';
import { loadConfig } from '../../config/load.ts';
import { Project, removeProjects } from '../hooks/project.js';

afterAll(removeProjects);

test.each([
  ['verbs: { test: npm test }', 'verbs.test: needs a map. The keys here are: run, warn, fix.'],
  ['stages: [{ name: a, done: true, next: b }]', 'stages[0].done: needs a map. The keys here are: exists, contains'],
  ['stages: 3', 'stages: needs a list.'],
  ['doors: { off: [forcepush] }', 'Did you mean "force-push"?'],
  ['stages: [{ name: a, done: { exists: a/{name}/b }, next: b }]', 'a brace, as in "films/{name}"'],
])('the error for %s says what to write', (text, advice) => {
  const project = new Project({ 'nextline.yaml': text }, { git: false });
  expect(() => loadConfig(project.path('nextline.yaml'))).toThrow(advice);
});

test('a value from a few words may have any letter case', () => {
  const text = 'doors: { off: [Merge], rules: [{ command: a b, answer: ASK, instead: Wait }] }';
  const project = new Project({ 'nextline.yaml': text }, { git: false });
  expect(loadConfig(project.path('nextline.yaml')).doors).toEqual({
    off: ['merge'],
    rules: [{ command: 'a b', answer: 'ask', instead: 'Wait' }],
  });
});
