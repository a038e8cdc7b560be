// What `ran` makes of files that change while the verb runs. The verb's own script stands in for whoever changes them.
import { afterAll, expect, test } from 'vitest';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const setUp = (ran, script) =>
  new Project({
    'nextline.yaml': `stages: [{ name: a, done: { ran: ${ran} }, next: go }]\nverbs: { test: { run: sh ../test.sh } }`,
    '../test.sh': script,
    '.gitignore': '*.log',
    'src/a': '',
    'src/old.log': '',
  });
const whyAfterRun = (project) => /^why: (.*)/m.exec(project.cli(['run', 'test']).stdout)?.[1];
const edit = (project) =>
  project.payload('PostToolUse', { tool_name: 'Write', tool_input: { file_path: project.path('src/new') } });

test.each([
  ['test', 'echo b > src/a', 'src/a'],
  ['test', 'rm src/a', 'src/a'],
  ['{ verb: test, since: src }', 'touch src/new', 'src/new'],
  ['{ verb: test, skipIgnored: true }', 'touch src/new', 'src/new'],
])('under ran: %s, `%s` during the run leaves it to be run again', (ran, script, file) => {
  const project = setUp(ran, script);
  expect(whyAfterRun(project)).toBe(`${file} changed while test ran`);
  expect(whyAfterRun(project.write({ '../test.sh': '' }))).toBeUndefined();
});

test.each([
  ['test', 'date >> report.txt'],
  ['{ verb: test, since: src }', 'date >> src/old.log; touch src/new.log elsewhere'],
])("under ran: %s, `%s` is the verb's own product, at every run", (ran, script) => {
  const project = setUp(ran, script);
  expect([whyAfterRun(project), whyAfterRun(project)]).toEqual([undefined, undefined]);
});

test('a verb that rewrites a watched file at every run is asked for only once more', () => {
  const project = setUp('test', 'date >> src/a');
  expect([1, 2, 3].map(() => whyAfterRun(project))).toEqual(['src/a changed while test ran', undefined, undefined]);
});

test("what the agent's edit tool writes during a run is never the verb's product", () => {
  const project = setUp('test', '');
  project.install().write({
    '../edit.json': edit(project),
    '../test.sh': 'sleep 0.1; date > src/new; nextline hook claude < ../edit.json',
  });
  expect([whyAfterRun(project), whyAfterRun(project)]).toEqual(Array(2).fill('src/new changed while test ran'));
});

test("a verb of the user's own CLI starts with the call that the hook saw", () => {
  const project = setUp('test', '');
  const start = () => project.hook('PreToolUse', bash('mill test &'));
  const write = () => project.write({ 'src/new': '' }).cli(['hook', 'claude'], { input: edit(project) });
  const whyAfter = (...steps) => {
    for (const step of steps) step();
    return /^why: (.*)/m.exec(project.cli(['after', 'test', '--exit', '0']).stdout)?.[1];
  };
  expect([whyAfter(start, write), whyAfter(write, start)]).toEqual(['src/new changed while test ran', undefined]);
});
