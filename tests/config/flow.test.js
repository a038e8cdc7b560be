import { afterAll, expect, test } from 'vitest';
import { loadConfig } from '../../config/load.ts';
import { Project, removeProjects } from '../hooks/project.js';

afterAll(removeProjects);

const stage = (done) => `stages:\n  - name: a\n    next: b\n    done: ${done}\n`;

test.each([
  [stage('{ exsits: a }'), ':4: unknown key "exsits" in stages[0].done. Did you mean "exists"?'],
  [stage('{ all: [{ newer: { file: a, then: b } }] }'), 'Did you mean "than"?'],
  [stage('{ exists: a, passes: b }'), ':4: stages[0].done: needs exactly one of'],
  [stage('{ exists: "{name}.md" }'), ':2: stages[0]: uses {name}, but there is no subject'],
  [
    `${stage('{ ran: tset }')}verbs: { test: { run: a } }`,
    ':4: stages[0].done.ran: there is no verb "tset". Did you mean "test"?',
  ],
  ['verbs:\n  a: { run: b, warn: [c] }', ':2: verbs.a.warn[0]: there is no stage "c"'],
  ['stages: [{ name: a, done: { exists: a } }]', 'needs "next"'],
  ['recent: 3', ':1: recent: needs a unit'],
  ['subject: films', 'needs {name}'],
  ['doors: { of: [merge] }', 'Did you mean "off"?'],
  ['doors: on', 'needs true, false or a map'],
])('the config %j is refused with its line and cause', (text, message) => {
  const project = new Project({ 'nextline.yaml': text }, { git: false });
  expect(() => loadConfig(project.path('nextline.yaml'))).toThrow(message);
});
