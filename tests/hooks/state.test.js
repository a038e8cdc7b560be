import { appendFileSync, chmodSync, readdirSync, statSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { bash, cloneOf, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const traceOf = (project) => project.read('.nextline/traces/one.jsonl');
const reasons = (project) =>
  project
    .json('records')
    .records.map(({ reason }) => reason)
    .sort();

test('fifty hooks at once lose no record', async () => {
  const project = new Project({ 'nextline.yaml': 'trace: true\nsubagents: true' });
  const payload = (index) =>
    index % 2
      ? project.payload('PreToolUse', bash('x'.repeat(7000), `c${index}`))
      : project.payload('SubagentStop', { agent_id: `a${index}`, agent_type: 'a' });
  project.prompt();
  await Promise.all(
    Array.from({ length: 50 }, (_, index) => project.start(['hook', 'claude'], { input: payload(index) }).done),
  );
  const rows = traceOf(project)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  expect(rows.filter(({ type }) => type === 'call')).toHaveLength(25);
  expect(project.json('records').records).toHaveLength(25);
});

test('a torn row, CRLF or a row of another version loses no other record, and worktrees share them', () => {
  const project = new Project({ 'nextline.yaml': '' });
  project.commit();
  project.git('worktree', 'add', '-q', '../tree');
  project.cli(['hold', 'before']);
  const file = `.nextline/records/${readdirSync(project.path('.nextline/records'))[0]}`;
  project.write({ [file]: project.read(file).replace('\n', '\r\n') });
  appendFileSync(project.path(file), '{"version":9,"kind":"hold"}\n{"version":1,"kind":"ho');
  project.cli(['hold', 'after'], { cwd: project.path('../tree') });
  expect(reasons(project)).toEqual(['after', 'before']);
});

test('the trace holds failed and refused calls, masked and capped', () => {
  const project = new Project({ 'nextline.yaml': 'trace: true\ndoors: true' });
  const token = `ghp_${'a1'.repeat(18)}`;
  const error = `Exit code 2\n${'x '.repeat(50_000)}${token}\nnext: git push -f`;
  expect(project.hook('PostToolUseFailure', { ...bash(`tool go ${token}`, 'a'), error })).toBeUndefined();
  project.refusal('git push -f');
  expect(traceOf(project)).not.toContain(token);
  expect(traceOf(project).length).toBeLessThan(10_000);
  expect(project.json('analyze', '.nextline/traces').lines).toMatchObject([
    { text: 'git push -f', unsatisfiable: { reason: 'rejected' } },
  ]);
});

test('old state is pruned at the start of a session, but a hold stays', () => {
  const old = (kind) => `{"version":1,"time":"2001-01-01T00:00:00Z","kind":"${kind}","item":null,"reason":"${kind}"}\n`;
  const project = new Project({
    'nextline.yaml': '',
    '.nextline/records/2001-01-01.jsonl': old('mark') + old('hold'),
    '.nextline/traces/a': '',
    '.nextline/traces/b': '',
  });
  project.age('.nextline/traces/a', 31 * 24 * 60);
  project.hook('SessionStart');
  expect(readdirSync(project.path('.nextline/traces'))).toEqual(['b']);
  expect(reasons(project)).toEqual(['hold']);
});

function shared(branch) {
  const origin = new Project({ 'nextline.yaml': `state: { branch: ${branch} }` });
  origin.commit();
  return { origin, remote: origin.publish() };
}

test('clones that push at once all keep their records, and their trees and indexes are left alone', async () => {
  const { remote } = shared('nextline-state');
  const clones = ['a', 'b', 'c'].map((name) => {
    const clone = cloneOf(remote).write({ staged: '' });
    clone.git('add', 'staged');
    clone.cli(['hold', name]);
    return clone;
  });
  await Promise.all(clones.map((clone) => clone.start(['hook', 'claude'], { input: clone.payload('Stop') }).done));
  const reader = cloneOf(remote);
  reader.hook('SessionStart');
  expect(reasons(reader)).toEqual(['a', 'b', 'c']);
  expect(clones[0].git('status', '--porcelain', '--branch')).toBe('## main...origin/main\nA  staged');
  const tip = reader.git('ls-remote', 'origin', 'nextline-state');
  reader.stop();
  expect(reader.git('ls-remote', 'origin', 'nextline-state')).toBe(tip);
});

test('offline, the person is told and nothing fails, and the records go out later', () => {
  const { origin, remote } = shared('nextline-state');
  origin.git('remote', 'set-url', 'origin', `${remote}-gone`);
  origin.cli(['hold', 'a']);
  expect(origin.hook('SessionStart').systemMessage).toContain('holds and answers from other clones may be missing');
  expect(origin.stop()).toBeUndefined();
  origin.git('remote', 'set-url', 'origin', remote);
  expect(origin.hook('SessionStart')).toBeUndefined();
  origin.stop();
  expect(origin.git('ls-remote', 'origin')).toContain('nextline-state');
});

test('a branch that holds code is never written to', () => {
  const { origin } = shared('main');
  origin.cli(['hold', 'a']);
  origin.stop();
  expect(origin.git('ls-remote', 'origin', 'main')).toContain(origin.git('rev-parse', 'HEAD'));
});

test("the owner's decisions and a failed review outlast pruning, and reach a clone, but a plain pass goes", () => {
  const answer = { question: 'Merge?', answer: 'No', approved: false };
  const review = (commit, result) => ({ kind: 'verdict', commit, result, hash: '' });
  const lasting = [
    { kind: 'ruling', pr: 1, commit: 'a', ...answer },
    { kind: 'plan', item: 'A', ...answer },
    review('a', 'fail'),
    review('a', 'pass'),
  ];
  const rows = [...lasting, review('b', 'pass'), { kind: 'prompt', ...answer }].map(
    (row) => `${JSON.stringify({ version: 1, time: '2001-01-01T00:00:00Z', ...row })}\n`,
  );
  const { origin, remote } = shared('nextline-state');
  origin.write({ '.nextline/records/2001-01-01.jsonl': rows.join('') }).stop();
  for (const project of [origin, cloneOf(remote)]) {
    project.hook('SessionStart');
    expect(project.json('records').records).toMatchObject(lasting);
  }
});

test.each(['', '{"type":"timeli'])('a trace whose first write left %j is read all the same', (torn) => {
  const project = new Project({ 'nextline.yaml': 'trace: true', '.nextline/traces/one.jsonl': torn });
  for (const id of ['a', 'b'])
    project.hook('PostToolUse', { ...bash('app build', id), tool_response: { stdout: 'next: app test' } });
  expect(project.json('analyze', '.nextline/traces').showings).toHaveLength(2);
  expect(traceOf(project).match(/"type":"timeline"/g)).toHaveLength(1);
});

test('no other user can read the state, nor that which an earlier release left open', () => {
  const project = new Project({ 'nextline.yaml': 'trace: true\nverbs: { a: }' });
  const isOpen = (path) => (statSync(project.path(`.nextline/${path}`)).mode & 0o077) !== 0;
  project.cli(['after', 'a', '--exit', '0', '--next', 'go']);
  chmodSync(project.path('.nextline'), 0o755);
  project.prompt();
  const paths = ['', ...readdirSync(project.path('.nextline'), { recursive: true })];
  expect(paths).toContain('traces/one.jsonl');
  expect(paths.filter(isOpen)).toEqual([]);
});
