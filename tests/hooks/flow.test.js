import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { filledRows, sectionText } from '../../hooks/flow/markdown.ts';
import { commandFor, lineFor } from '../../hooks/flow/template.ts';
import { nextStep } from '../../hooks/index.ts';
import { cloneOf, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const FILMS = `subject: films/{name}/page.html
stages:
  - { name: brief, done: { exists: "films/{name}/brief.md" }, next: "write films/{name}/brief.md", why: no brief }
  - { name: approval, done: { exists: "films/{name}/APPROVED" }, waitsOn: owner }
`;
const stepIn = (project, name) => nextStep({ cwd: project.root, name, env: {} });
const stage = (done, files) =>
  new Project({ 'nextline.yaml': `stages: [{ name: a, next: do it, done: ${done} }]`, ...files });

test.each([
  ['{ exists: "out/*.png" }', { 'out/a.txt': '' }, 'out/*.png is missing'],
  ['{ exists: "out/*.png" }', { 'out/a.png': '' }, null],
  ['{ exists: "app/(shop)/**/*.tsx" }', { 'app/(shop)/cart/a.tsx': '' }, null],
  ['{ exists: "app/(shop)/*.tsx" }', { 'app/shop/a.tsx': '' }, 'app/(shop)/*.tsx is missing'],
  ['{ exists: "*.@(png|jpg)" }', { 'a.jpg': '' }, null],
  ['{ all: [&a { exists: a }, { <<: *a, exists: b }, { <<: *a, why: merged }] }', { a: '' }, 'b is missing'],
  ['{ exists: out }', { 'out/deep/a': '' }, null],
  ['{ contains: { file: a, text: yes } }', { a: 'no' }, 'a lacks "yes"'],
  ['{ contains: { file: a, pattern: "^ok$" } }', { a: '\ufeffok\r\n' }, null],
  [
    '{ rows: { file: a, section: Taken from, min: 4 } }',
    { a: '## taken FROM\r\n|a|b|\r\n|-|-|\r\n|1|x|\r\n|2|y|' },
    'Taken from has 2 of 4 rows',
  ],
  ['{ passes: exit 3 }', {}, '`exit 3` exited with 3'],
  ['{ passes: { run: sleep 30, timeout: 0.1s } }', {}, '`sleep 30` took too long'],
  ['{ all: [{ exists: a }, { exists: b }] }', { a: '' }, 'b is missing'],
  ['{ any: [{ exists: a }, { exists: b }] }', { b: '' }, null],
  ['{ any: [{ exists: a }, { exists: b }] }', {}, 'a is missing, and b is missing'],
  ['{ not: { exists: a } }', { a: '' }, 'a exists'],
])('the condition %s on %j gives the reason %s', (done, files, why) => {
  expect(stepIn(stage(done, files)).why).toBe(why);
});

test('only filled rows count, and only those of the section', () => {
  const rows = [
    '| a \\| b | real |',
    '| <frame> | <what> |',
    '| 3 | |',
    '| 4 | TODO |',
    '| ... | ... |',
    '<!-- | x | y | -->',
  ];
  const text = `# One\n## Board\n| f | w |\n|:--|--:|\n${rows.join('\n')}\n\n\`\`\`\n|a|b|\n|-|-|\n|c|d|\n\`\`\`\n## Other\n|a|b|\n|-|-|\n|c|d|`;
  expect(filledRows(sectionText(text, 'Board'))).toBe(1);
});

test('newer goes by file times, except between two files that git sees as unchanged', () => {
  const project = stage('{ newer: { file: out, than: src } }', { out: '', src: '' });
  project.age('out', 5);
  expect(stepIn(project).why).toBe('out is older than src');
  project.commit();
  expect(stepIn(project).state).toBe('done');
  project.write({ src: 'edited' });
  expect(stepIn(project).state).toBe('next');
});

test('an ignored file does not count as unchanged', () => {
  const project = stage('{ newer: { file: out/a, than: src } }', { 'out/a': '', src: '', '.gitignore': 'out/' });
  project.age('out/a', 5);
  project.commit();
  expect(stepIn(project).state).toBe('next');
});

test.each([true, false])('the newest recent subject wins, from a subfolder too (git: %s)', (git) => {
  const project = new Project({ 'nextline.yaml': FILMS, 'films/a/page.html': '', 'films/b/page.html': '' }, { git });
  project.age('films/a/page.html', 5);
  expect(project.prompt({ cwd: project.path('films/a') })).toBe('why: no brief\nnext: write films/b/brief.md');
  project.age('films/b/page.html', 200);
  expect(stepIn(project).subject).toBe('a');
  project.age('films/a/page.html', 200);
  expect(project.prompt()).toBeUndefined();
});

test('a commit made here does not end a flow, and one that was cloned or pulled starts none', () => {
  const project = new Project({ 'nextline.yaml': FILMS, 'films/a/page.html': '' });
  project.commit();
  project.age('films/a/page.html', 1);
  const clone = cloneOf(project.root);
  project.write({ 'films/b/page.html': '' }).commit();
  project.commit();
  clone.git('pull', '-q');
  expect([stepIn(project).subject, stepIn(clone).state]).toEqual(['b', 'idle']);
});

test.each(['films', 'films/a'])('a subject is found in a submodule at %s', (path) => {
  const inner = new Project({ [path === 'films' ? 'a/page.html' : 'page.html']: '' });
  inner.commit();
  const project = new Project({ 'nextline.yaml': FILMS });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', inner.root, path);
  project.commit();
  expect(stepIn(project).state).toBe('idle');
  expect(stepIn(project.write({ 'films/a/page.html': 'edited' })).subject).toBe('a');
  project.git('-C', path, 'commit', '-qam', 'Edit');
  project.commit();
  expect(stepIn(project).subject).toBe('a');
});

test('a subject that was committed long ago is not in progress, and a worktree has its own', () => {
  const project = new Project({ 'nextline.yaml': FILMS, 'films/a/page.html': '' });
  project.commit();
  project.age('films/a/page.html', 200);
  project.git('worktree', 'add', '-q', '../tree');
  project.write({ '../tree/films/b/page.html': '' });
  expect(project.prompt()).toBeUndefined();
  expect(project.prompt({ cwd: project.path('../tree') })).toContain('films/b/brief.md');
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.json('status').subjects).toMatchObject([
    { subject: 'a', inProgress: false, stages: [{ state: 'next' }, { state: 'waiting' }] },
  ]);
});

test('a wait is never a next: line', () => {
  const project = new Project({
    'nextline.yaml': `${FILMS}reminder: true`,
    'films/a/page.html': '',
    'films/a/brief.md': '',
  });
  expect(project.cli(['next']).stdout).toBe('why: films/a/APPROVED is missing\nwaiting: on owner, for approval\n');
  expect(project.stop()).toBeUndefined();
});

test('any name is one shell word, in a command and in a printed line', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a \'"$`\\;*(){}&\né-#~'), minLength: 1, maxLength: 8 });
  const run = (shell, command, value) =>
    execFileSync(shell, ['-c', command], {
      env: { NEXTLINE_NAME: value },
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
    });
  const template = `printf '%s|' {name} "a/{name}/b" 'x {name}' out/{name}.mp4`;
  const property = fc.property(name, (value) => {
    const expected = `${value}|a/${value}/b|x ${value}|out/${value}.mp4|`;
    expect(run('/bin/sh', commandFor(template, value), value)).toBe(expected);
    expect(run('/bin/bash', lineFor(template, value), '')).toBe(expected);
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
  expect(lineFor("write the film's brief in films/{name}/brief.md.", 'a b')).toBe(
    "write the film's brief in 'films/a b/brief.md'.",
  );
});

test('the prompt hook says a line once, until the state changes or the context is compacted', () => {
  const project = new Project({ 'nextline.yaml': FILMS, 'films/a/page.html': '' });
  expect(project.prompt({ prompt: '<task-notification>\n' })).toBeUndefined();
  expect([project.prompt(), project.prompt()]).toEqual([expect.stringContaining('next:'), undefined]);
  expect(project.prompt({ session_id: 'two' })).toContain('next:');
  project.hook('SessionStart', { source: 'compact' });
  expect(project.prompt()).toContain('next:');
  project.write({ 'films/a/brief.md': '' });
  expect(project.prompt()).toContain('waiting:');
});

test('a checkout that is behind hears so after the background fetch, which is not repeated for ten minutes', async () => {
  const upstream = new Project({ 'nextline.yaml': FILMS });
  upstream.commit();
  const clone = cloneOf(upstream.publish()).write({ 'films/a/page.html': '' });
  const advance = () => [upstream.commit(), upstream.git('push', '-q')][0];
  const head = advance();
  expect(clone.prompt()).not.toContain('behind');
  await vi.waitFor(() => expect(clone.git('rev-parse', 'origin/main')).toBe(head), 20_000);
  const stamp = () => readFileSync(join(clone.root, '.nextline/cache/fetch.json'), 'utf8');
  clone.write({ '.nextline/cache/fetch.json': 'untouched' });
  expect(clone.prompt()).toBe(
    'behind: this checkout is 1 commit behind origin/main. Update it with `git merge --ff-only origin/main`',
  );
  expect(clone.prompt()).toBeUndefined();
  expect(stamp()).toBe('untouched');
  clone.age('.nextline/cache/fetch.json', 11);
  clone.prompt();
  expect(stamp()).toContain('origin');
});

test('a merge is not advised on a detached HEAD, in mid-merge, or where a shallow clone cannot tell', () => {
  const upstream = new Project({ 'nextline.yaml': 'stages: [{ name: a, done: { exists: a }, next: go }]' });
  for (let count = 0; count < 3; count++) upstream.commit();
  const clone = cloneOf(upstream.root).write({ '.nextline/cache/fetch.json': '' });
  const advised = (session_id) => clone.prompt({ session_id }).includes('behind:');
  clone.git('reset', '-q', '--hard', 'HEAD~2');
  expect(advised('on a branch')).toBe(true);
  clone.git('merge', '-q', '--no-ff', '--no-commit', 'origin/main');
  expect(advised('merging')).toBe(false);
  clone.git('merge', '--abort');
  clone.git('switch', '-q', '--detach');
  expect(advised('detached')).toBe(false);
  clone.git('switch', '-q', 'main');
  clone.git('fetch', '-q', '--depth=1');
  expect(advised('shallow')).toBe(false);
});

test('a broken config is mentioned to the user once, and blocks nothing', () => {
  const project = new Project({ 'nextline.yaml': 'doors: true\nstgaes: []' });
  expect(project.hook('Stop')).toEqual({
    systemMessage: expect.stringMatching(/nextline.yaml:2: .*Did you mean "stages"/),
  });
  expect([project.prompt(), project.refusal('git push -f')]).toEqual([undefined, undefined]);
});

test.each(['', '{', '[]', 'null'])('the payload %j is met with silence', (input) => {
  const project = new Project({ 'nextline.yaml': `${FILMS}doors: true\ntrace: true` });
  for (const host of ['claude', 'codex', 'gemini'])
    expect(project.cli(['hook', host], { input })).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

test('a payload with a BOM is read', () => {
  const project = new Project({ 'nextline.yaml': FILMS, 'films/a/page.html': '' });
  expect(
    project.cli(['hook', 'claude'], { input: `\ufeff${project.payload('UserPromptSubmit')}\r\n` }).stdout,
  ).toContain('next:');
});

test('in its own folder, a subject can be named by its file', () => {
  const config = 'subject: posts/{name}.md\nstages: [{ name: a, done: { exists: none }, next: "build {name}" }]';
  const project = new Project({ 'nextline.yaml': config, 'posts/one.md': '' });
  const subjectOf = (given) =>
    JSON.parse(project.cli(['next', given, '--json'], { cwd: project.path('posts') }).stdout).subject;
  expect(['one.md', 'one', 'two'].map(subjectOf)).toEqual(['one', 'one', 'two']);
});

test.each([
  ['{ all: [{ exists: here }, { any: [{ exists: a, next: inner }] }] }', 'inner'],
  ['{ any: [{ exists: a }, { exists: b, next: inner }] }', 'inner'],
  ['{ not: { exists: here, next: inner } }', 'inner'],
  ['{ not: { all: [{ exists: here }, { not: { exists: a }, next: inner }] } }', 'inner'],
  ['{ all: [{ exists: here, next: inner }, { exists: a }] }', 'outer'],
  ['{ not: { git: resolved } }', 'outer'],
])('in %s the line is the %s one, and a stage needs its own only where that may be so', (done, line) => {
  const step = (own) =>
    new Project({ 'nextline.yaml': `stages: [{ name: a, done: ${done}, ${own} }]`, here: '' }).cli(['next']).stdout;
  expect(step('next: outer')).toContain(`next: ${line}`);
  expect(step('waitsOn: owner')).toContain(line === 'inner' ? 'next: inner' : 'waiting: on owner');
  if (line === 'outer' || !done.startsWith('{ all'))
    expect(step('why: so').includes('next: inner')).toBe(line === 'inner');
});

test("the project's own words are never masked, and a credential from elsewhere always is", () => {
  const line = "make deploy SECRET_NAME=prod-db --pad-token eos -m 'a  b'";
  const token = `ghp_${'a1'.repeat(18)}`;
  const project = new Project({
    'nextline.yaml': `stages: [{ name: a, done: { exists: a }, next: "${line}", why: "{key} is unused" }]
values: { key: { file: work.md, pattern: 'ghp_\\w+' } }
verbs: { a: { fix: "${line}" } }
board: { items: work.md }
orientation: { sections: [{ file: work.md }] }
reminder: true
doors: { rules: [{ command: ship, instead: "${line}" }] }`,
    'work.md': `- [ ] A-1: Revoke ${token}`,
  });
  const printed = ['after a --exit 0', 'after a --exit 1', 'next', 'status --json', 'board --json'];
  const texts = [
    project.stop(),
    project.prompt(),
    project.context('SessionStart'),
    project.refusal('ship'),
    ...printed.map((words) => project.cli(words.split(' ')).stdout),
  ];
  for (const text of texts) {
    expect(text).toContain(line);
    expect(text).not.toContain(token);
  }
});
