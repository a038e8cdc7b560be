import { afterAll, expect, test } from 'vitest';
import { readReview } from '../../hooks/handlers/review-text.ts';
import { bash, Project, removeProjects } from './project.js';

afterAll(removeProjects);

const question = (text, answer, header = 'Question') => ({
  tool_name: 'AskUserQuestion',
  tool_input: { questions: [{ question: text, header }] },
  tool_response: { answers: { [text]: answer } },
});

test('the orientation gives the chosen sections, and drops whole items from its end to fit', () => {
  const project = new Project({
    'nextline.yaml': `orientation: { way: Work in small steps., sections: [{ file: A.md, section: Decisions }] }
documents: { goals: GOALS.md }
board: { items: TODO.md }
stages: [{ name: a, done: { exists: a }, next: write a.md }]`,
    'A.md': '# A\n## Decisions\nUse tabs.\n## Other\nUnwanted.',
    'TODO.md': Array.from({ length: 300 }, (_, index) => `- [ ] T-${index}: ${'é'.repeat(30)} end\r\n`).join(''),
  });
  const text = project.context('SessionStart');
  expect(text).toMatch(/nextline next.*small steps.*GOALS.md.*next: write a.md.*Use tabs\.\n\nThe board has 301 gaps/s);
  expect(text.length).toBeLessThanOrEqual(10_000);
  const [, dropped] = / end\n(\d+) more items did not fit[^\n]*$/.exec(text);
  expect(text.match(/^- T-/gm).length + Number(dropped)).toBe(300);
  expect(project.prompt()).toBeUndefined();
});

test('a question without a class is sent back with the list', () => {
  const project = new Project({ 'nextline.yaml': 'questions: true' });
  expect(project.hook('PreToolUse', question('Tabs?')).hookSpecificOutput.permissionDecisionReason).toMatch(
    /one-way.*scope.*plan.*review.*exception/s,
  );
  expect(project.hook('PreToolUse', question('[scope] Tabs?'))).toBeUndefined();
  expect(project.hook('PreToolUse', question('Tabs?', '', 'One-way'))).toBeUndefined();
  project.write({ 'nextline.yaml': 'questions: { classes: { money: it costs } }' });
  expect(project.hook('PreToolUse', question('[scope] Tabs?')).hookSpecificOutput.permissionDecisionReason).toContain(
    '[money] it costs',
  );
});

test.each(['--fill', '-f', '--fill-first', '--web'])('the body of `gh pr create %s` is not taken for empty', (flag) => {
  const project = new Project({ 'nextline.yaml': 'prStandard: true' });
  expect(project.refusal(`gh pr create ${flag}`)).toBeUndefined();
  expect(project.hook('PreToolUse', { ...bash(`gh pr create ${flag} -b ''`), session_id: 'two' })).toMatchObject({
    hookSpecificOutput: { permissionDecisionReason: expect.stringContaining('lacks a body') },
  });
});

test("YAML's merge key works in the config and in a file of items", () => {
  const project = new Project({
    'nextline.yaml':
      'board: { items: a.yaml }\nstages: [&a { name: a, done: { exists: x }, next: go }, { <<: *a, name: b }]',
    'a.yaml': '- &item { id: A, waitsOn: owner }\n- { <<: *item, id: B }',
  });
  expect(project.gaps()).toEqual(['repository/a', 'repository/b', 'A/owner waits: owner', 'B/owner waits: owner']);
});

test('an answer to a one-way question starts the next decision record', () => {
  const project = new Project({ 'nextline.yaml': 'answers: true', 'docs/decisions/007-old.md': '' });
  const call = {
    tool_name: 'ask_user',
    tool_input: question('one-way: Drop Node 18?').tool_input,
    tool_response: { llmContent: '{"answers":{"0":"In May"}}' },
  };
  expect(project.context('AfterTool', call, 'gemini')).toContain('next: fill in docs/decisions/008-drop-node-18.md');
  expect(project.read('docs/decisions/008-drop-node-18.md')).toContain('> In May');
  expect(project.json('records').records).toMatchObject([{ kind: 'prompt', class: 'one-way', answer: 'In May' }]);
});

test('a plan waits for a plain yes, an exception lasts for one commit, and a hold turns work into waits', () => {
  const items = '- { id: A, title: One, waitsOn: plan }\n- { id: 7, title: Two }\n- { id: C, state: closed }';
  const project = new Project({ 'nextline.yaml': 'answers: true\nboard: { items: work.yaml }', 'work.yaml': items });
  project.commit();
  project.hook('PostToolUse', question('[plan] Go on with A?', 'Yes, but not now'));
  expect(project.gaps()).toEqual(['#7/open', 'A/plan waits: plan']);
  project.hook('PostToolUse', question('[plan] Go on with A?', 'Yes'));
  project.hook('PostToolUse', question('[exception] Skip #7/open?', 'Yes'));
  expect(project.gaps()).toEqual(['A/open']);
  project.commit();
  project.cli(['hold', 'freeze', '--item', 'A']);
  expect(project.gaps()).toEqual(['#7/open', 'A/open waits: hold', 'A/hold waits: hold']);
  project.cli(['release']);
  expect(project.gaps()).toEqual(['A/open', '#7/open']);
});

test('an items command that fails gives its last answer, labelled as stale', () => {
  const project = new Project({ 'nextline.yaml': 'board: { items: { run: cat work } }' });
  expect(project.gaps()).toEqual(['items/read waits: source']);
  expect(project.write({ work: '[{"number":3,"title":"a"}]' }).gaps()).toEqual(['#3/open']);
  expect(project.write({ work: 'broken' }).cli(['board']).stdout).toMatch(/items are stale.*\n- #3\/open/);
});

const HEAD = 'commit: abc1234\nconfidence: 0.8\n';

test.each([
  [`verdict: pass\n${HEAD}findings: none`, []],
  [`**Verdict:** FAIL\r\n${HEAD}## Findings\n* **Blocker** \`a.ts:3\` wrong\n  more`, []],
  [`result: pass\n${HEAD}findings:\n- non-blocking a.ts:3 a blocking read`, []],
  [`verdict: pass\n${HEAD}findings:\n- blocker a.ts:3 wrong`, ['it passes with a blocker']],
  [`verdict: fail\n${HEAD}findings:\n- minor a.ts wrong`, ['"minor a.ts wrong" has no file and line']],
  [`verdict: fail\n${HEAD}findings: none`, ['it fails without a finding']],
  [
    'Looks good.',
    [
      'it gives no result, pass or fail',
      'it names no commit',
      'it states no confidence',
      'it lists no findings, and does not say "none"',
    ],
  ],
])('the review %j has the faults %j', (report, faults) => {
  expect(readReview(report).faults).toEqual(faults);
});

test('a malformed verdict is sent back once, tokens count once a message, and compaction is no subagent', () => {
  const row = (id, output_tokens) =>
    `${JSON.stringify({ type: 'assistant', message: { id, usage: { input_tokens: 5, cache_read_input_tokens: 5, output_tokens } } })}\n`;
  const project = new Project({
    'nextline.yaml': 'verdicts: true\nsubagents: true',
    'a.jsonl': row('a', 1) + row('a', 7) + row('b', 2),
  });
  const stop = {
    agent_id: 'x',
    agent_type: 'code-reviewer',
    last_assistant_message: 'Fine. Confidence: low',
    agent_transcript_path: project.path('a.jsonl'),
  };
  expect([project.hook('SubagentStop', stop).decision, project.hook('SubagentStop', stop)]).toEqual([
    'block',
    undefined,
  ]);
  project.hook('SubagentStop', { ...stop, agent_type: '' });
  expect(project.json('records').records).toMatchObject([
    { kind: 'subagent', confidence: 'low', tokens: { input: 20, output: 9 } },
  ]);
});

test('a hold on a bare number covers the item of that number', () => {
  const project = new Project({ 'nextline.yaml': 'board: { items: items.json }', 'items.json': '[{ "number": 12 }]' });
  project.cli(['hold', 'later', '--item', '12']);
  expect(project.gaps()).toEqual(['#12/open waits: hold', '#12/hold waits: hold']);
  project.cli(['release', '--item', '12']);
  expect(project.gaps()).toEqual(['#12/open']);
});
