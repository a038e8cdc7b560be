import { afterAll, expect, test } from 'vitest';
import { approvalOf } from '../../hooks/handlers/approval.ts';
import { Project, removeProjects } from './project.js';

afterAll(removeProjects);

const QUESTION = '[review] Merge #12?';

test.each([
  [true, ['Yes', ' yes. ', 'Approve (Recommended)', 'Yes, merge it', 'Merge #12', 'Yes, merge PR 12', 'LGTM, thanks!']],
  [true, ['Go ahead', 'Yes, go for it', 'Do it', 'Let’s merge it', 'Looks good to me', 'I approve']],
  [false, ['No', 'no.', 'No (Recommended)', "Don't merge", 'No, not yet', 'not approved', 'Reject']],
  [null, ['Yes, but not now', 'Yes, if CI is green', 'Yes, after Friday', 'Yes, merge #13', "Yes, I'll merge it"]],
  [null, ['yes?', 'yesterday', 'Good question', 'No idea', 'No problem', 'No, just merge it', 'Ask Ops', 'Ja', '']],
])('the approval is %s for %j', (approval, answers) => {
  expect(answers.filter((answer) => approvalOf(answer, QUESTION) !== approval)).toEqual([]);
});

test("a yes may repeat its question's verb, and no other", () => {
  expect(['[exception] Skip #12/tests?', QUESTION].map((asked) => approvalOf('Yes, skip it', asked))).toEqual([
    true,
    null,
  ]);
});

const questions = [{ id: 'a', question: QUESTION }];
const claude = (tool_response) => [
  'claude',
  'PostToolUse',
  { tool_name: 'AskUserQuestion', tool_input: { questions }, tool_response },
];
const codex = (answers) => [
  'codex',
  'PostToolUse',
  { tool_name: 'request_user_input', tool_input: { questions }, tool_response: JSON.stringify({ answers }) },
];
const yes = { answers: { [QUESTION]: 'Yes' } };
const late = `<send_user_message_question_reply>\n${JSON.stringify([{ question: QUESTION, answer: 'Yes' }])}\n</send_user_message_question_reply>`;

test.each([
  ['a choice', claude(yes), ['Yes', true]],
  [
    'a note',
    claude({ ...yes, annotations: { [QUESTION]: { notes: 'after Friday' } } }),
    ['Yes (note: after Friday)', null],
  ],
  ['a note alone', claude({ annotations: { [QUESTION]: { notes: 'yes' } } }), ['yes', null]],
  ['free text', claude({ answers: {}, response: 'Only the docs' }), ['Only the docs', null]],
  ['a question that timed out', claude({ ...yes, afkTimeoutMs: 60_000 }), undefined],
  ["Codex's choice", codex({ a: { answers: ['Yes (Recommended)'] } }), ['Yes (Recommended)', true]],
  [
    "Codex's note",
    codex({ a: { answers: ['Yes', 'user_note: once CI passes'] } }),
    ['Yes (note: once CI passes)', null],
  ],
  ["Codex's free text", codex({ a: { answers: ['None of the above', 'user_note: Split it'] } }), ['Split it', null]],
  ["Codex's unanswered question", codex({}), undefined],
  ["Codex's late answer", ['codex', 'UserPromptSubmit', { prompt: late }], ['Yes', true]],
  ['a prompt that only quotes one', ['codex', 'UserPromptSubmit', { prompt: `What is ${late}?` }], undefined],
])('%s is recorded as it was given', (_, [host, event, fields], record) => {
  const project = new Project(
    { 'nextline.yaml': 'answers: true\nquestions: { classes: { scope: what } }' },
    { git: false },
  );
  project.hook(event, fields, host);
  expect(project.json('records').records.map(({ answer, approved }) => [answer, approved])).toEqual(
    record ? [record] : [],
  );
});
