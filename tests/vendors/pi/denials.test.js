import { expect, test } from 'vitest';
import { eventsIn } from '../../support/events.js';
import { pi } from '../../support/formats.js';

const failing = (toolName, text, more) =>
  eventsIn(
    pi(
      [],
      [
        { role: 'assistant', content: [{ type: 'toolCall', id: 'c', name: toolName, arguments: { command: 'x' } }] },
        { role: 'toolResult', toolCallId: 'c', toolName, content: text, details: {}, isError: true, ...more },
      ].map((message) => ({ type: 'message', message })),
    ),
    ['result', 'hook', 'hook-run'],
  );

test.each([
  ['bash', 'Run the review before you commit.'],
  ['bash', 'Dangerous command blocked (no UI)'],
  ['bash', 'The tests have not run.\nnext: npm test'],
  ['edit', 'Adds behaviour that no test asks for'],
  ['write', 'Path ".env" is protected'],
])("a guard's block of %s is a hook's denial: %j", async (tool, text) =>
  expect(await failing(tool, text)).toMatchObject([
    { type: 'result', status: 'denied', text: '' },
    { type: 'hook', event: 'PreToolUse', text },
    { type: 'hook-run', event: 'PreToolUse', outcome: 'denied', characters: text.length },
  ]),
);

test('a block without a reason has no characters', async () =>
  expect((await failing('mine', 'Tool execution was blocked')).at(-1)).toMatchObject({
    outcome: 'denied',
    characters: 0,
  }));

test.each([
  ['bash', 'Access denied.\n\nCommand exited with code 1', 'failed'],
  ['bash', 'Waiting.\n\nCommand timed out after 5 seconds', 'failed'],
  ['bash', 'Test Results: 0 passed\n  1 failed', 'failed'],
  ['bash', 'An extension says that it failed.', 'failed', { durationMs: 3 }],
  ['bash', 'Validation failed for tool "bash":\n  - command: is required.', 'declined'],
  ['edit', 'Could not find the exact text in a.js. The old text must match exactly.', 'failed'],
  ['read', "ENOENT: no such file or directory, access 'a'", 'failed'],
  ['mine', 'The server is away.', 'failed'],
])('an error of %s is no denial: %j', async (tool, text, status, more) =>
  expect(await failing(tool, text, more)).toMatchObject([{ type: 'result', status, text }]),
);

test('where pi records durations, an error without one is a block of any tool, whatever its words', async () => {
  const messages = [
    { role: 'assistant', durationMs: 9, content: [{ type: 'toolCall', id: 'c', name: 'mine' }] },
    { role: 'toolResult', toolCallId: 'c', toolName: 'mine', content: 'no', details: {}, isError: true },
  ].map((message) => ({ type: 'message', message }));
  expect(await eventsIn(pi([], messages), ['result'])).toMatchObject([{ status: 'denied' }]);
});
