import { expect, test } from 'vitest';
import { cli, folder } from '../support/files.js';

/** A run that spent these tokens, and saw a line if it is `told`. Every run has the same session id. */
const transcript = (told, input = 100, output = 10) => [
  { type: 'timeline', version: 1, host: 'stand-in', session: 's' },
  { type: 'call', id: '1', tool: 'shell', command: 'mill grind' },
  { type: 'result', call: '1', text: told ? 'next: mill sift' : 'done', exit: 0 },
  { type: 'call', id: '2', tool: 'shell', command: told ? 'mill sift' : 'make' },
  { type: 'result', call: '2', text: '', exit: 0 },
  { type: 'usage', input, output },
];

const times = (count, filesOf) => Object.assign({}, ...Array.from({ length: count }, (_, at) => filesOf(at)));

const trial = (variant, succeeded, more) =>
  times(8, (run) => ({
    [`${variant}/grind-${run}/transcript.jsonl`]: transcript(variant === 'told'),
    [`${variant}/grind-${run}/outcome.json`]: JSON.stringify({
      version: 1,
      task: 'grind',
      variant,
      run,
      succeeded,
      ...more,
    }),
  }));

/** `of` runs of a task in another harness's layout, of which `count` passed. */
const graded = (side, task, count, of) =>
  times(of, (run) => ({
    [`${side}/${task}/run${run}/out.txt`]: transcript(false),
    [`${side}/${task}/run${run}/grade.json`]: JSON.stringify({ task, result: { passed: run < count } }),
  }));

const GRADE = ['--outcome', 'grade.json:result.passed'];
const compare = (files, ...args) => cli(['compare', ...args], { cwd: folder(files) });
const json = (files, ...args) => JSON.parse(compare(files, ...args, '--json').stdout);

test("a trial's outcomes are picked up with no flag, and 0 of 8 against 8 of 8 is better", () => {
  const files = { ...trial('silent', false), ...trial('told', true) };
  expect(json(files, 'silent', 'told')).toMatchObject({
    verdict: 'better',
    overall: { before: null, after: { compliance: { followed: 8, of: 8 } } },
    outcomes: {
      before: { runs: 8, succeeded: 0, inputTokens: 100, outputTokens: 10 },
      after: { runs: 8, succeeded: 8 },
    },
  });
  expect(compare(files, 'told', 'silent', '-o', 'r.html', '-o', 'r.md', '-o', 'r.csv').flat).toMatch(
    /before 8 8 of 8 \(100%\) 100 10 after 8 0 of 8.*Conclusion: worse/,
  );
});

test("a trial's own count of tokens is taken over that of the rows", () => {
  const files = { ...trial('silent', false, { tokens: { input: 700, output: 70 } }), ...trial('told', true) };
  expect(json(files, 'silent', 'told').outcomes).toMatchObject({
    before: { inputTokens: 700 },
    after: { inputTokens: 100 },
  });
});

test('a run without a check is counted, and is neither success nor failure', () => {
  expect(json({ ...trial('silent', null), ...trial('told', true) }, 'silent', 'told')).toMatchObject({
    verdict: 'not enough evidence',
    outcomes: { before: { runs: 8, graded: 0 }, success: null },
  });
});

test('without outcomes a side may have no line, but not both', () => {
  const files = { 'a/x.jsonl': transcript(false), 'b/x.jsonl': transcript(true), 'b/outcome.json': '{"score":3}' };
  expect(compare(files, 'a', 'b').flat).toMatch(/The before side is a control.*Conclusion: not enough evidence/);
  expect(compare(files, 'a', 'a')).toMatchObject({ status: 2, stderr: expect.stringContaining('Neither side') });
});

test.each([[[]], [['--task', 'grade.json:task']], [['--task', '^(\\w+)/']]])(
  'with %j runs pair up by task, so more runs of an easy one are no gain',
  (flags) => {
    const before = { ...graded('a', 'hard', 0, 12), ...graded('a', 'easy', 2, 2), ...graded('a', 'odd', 0, 1) };
    const files = { ...before, ...graded('b', 'hard', 0, 2), ...graded('b', 'easy', 12, 12) };
    expect(json(files, 'a', 'b', ...GRADE, ...flags)).toMatchObject({
      verdict: 'not enough evidence',
      outcomes: { after: { runs: 14, succeeded: 12 }, success: { tasks: 2, difference: 0 }, unpaired: ['odd'] },
    });
  },
);

test("a run's tokens hold its subagents', a crashed run counts, and an ungraded one is named", () => {
  const files = {
    ...graded('a', 't', 2, 2),
    ...graded('b', 't', 2, 2),
    'b/t/run0/subagents/one.jsonl': transcript(false, 1000, 50),
    'b/t/run0/stream.jsonl': transcript(false),
    'b/t/crashed/grade.json': '\ufeff{"result":{"passed":"FAIL"}}',
    'b/t/ungraded/out.txt': transcript(false),
  };
  const { stdout, stderr } = compare(files, 'a', 'b', ...GRADE, '--json');
  expect(JSON.parse(stdout).outcomes.after).toEqual({
    runs: 3,
    graded: 3,
    succeeded: 2,
    inputTokens: 600,
    outputTokens: 35,
  });
  expect(stderr).toMatch(/ungraded\/out\.txt:1\s+No grade\.json/);
});

test('a star stands for the name of the transcript, and a glob can be a side', () => {
  const side = (name, ok) =>
    times(6, (run) => ({ [`${name}-${run}.jsonl`]: transcript(false), [`${name}-${run}.grade.json`]: `{"ok":${ok}}` }));
  expect(
    json({ ...side('a', 0), ...side('b', 1) }, 'a-*.jsonl', 'b-*.jsonl', '--outcome', '*.grade.json:ok'),
  ).toMatchObject({
    verdict: 'better',
    outcomes: { before: { runs: 6, succeeded: 0 }, after: { runs: 6, succeeded: 6 } },
  });
});

test.each([
  [['--outcome', 'grade.json'], {}, 'Give a file and a field'],
  [['--outcome', 'mark.json:ok'], {}, 'no run with a mark.json'],
  [['--outcome', 'grade.json:ok'], {}, 'has no field "ok". Name one that it has: task, result'],
  [['--outcome', 'grade.json:task'], {}, 'neither success nor failure'],
  [GRADE, { 'b/t/run0/grade.json': '{ torn' }, 'run0/grade.json: it is not valid JSON'],
  [[...GRADE, '--task', 'case-(\\d)'], {}, 'does not match'],
  [['--task', 'x'], {}, '--outcome'],
  [[], trial('a', true, { version: 2 }), 'Upgrade nextline'],
])('%j is exit 2 with the cause', (flags, more, cause) => {
  expect(compare({ ...graded('a', 't', 1, 1), ...graded('b', 't', 1, 1), ...more }, 'a', 'b', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test('success under another model is not weighed unless that is asked for, also beside a control', () => {
  const withModel = (variant, succeeded, model) => ({
    ...trial(variant, succeeded),
    ...times(8, (run) => ({
      [`${variant}/grind-${run}/transcript.jsonl`]: transcript(variant === 'told').map((row) =>
        row.type === 'call' ? { ...row, model } : row,
      ),
    })),
  });
  const cwd = folder({ ...withModel('silent', false, 'small'), ...withModel('told', true, 'large') });
  expect(cli(['compare', 'silent', 'told'], { cwd }).flat).toMatch(
    /the models differ.*Conclusion: not enough evidence/,
  );
  expect(cli(['compare', 'silent', 'told', '--across', 'model'], { cwd }).flat).toContain('Conclusion: better');
});
