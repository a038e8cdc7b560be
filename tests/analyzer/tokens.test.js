// Tokens are all that the host billed, counted once.
import { expect, test } from 'vitest';
import { analyzeFiles } from '../support/files.js';

const used = (input_tokens, output_tokens, more) => ({ input_tokens, output_tokens, ...more });
const reply = (id, usage, more) => ({
  type: 'assistant',
  uuid: `${id}-${usage.output_tokens}`,
  parentUuid: 'u',
  sessionId: 's',
  message: { id, content: [{ type: 'text', text: 'Yes.' }], usage },
  ...more,
});

async function inputs(files) {
  const { sessions } = await analyzeFiles(files, { everySession: true });
  return Object.fromEntries(sessions.map(({ file, tokens }) => [file, tokens.input]));
}

test("an advisor's tokens count, and the earlier rows of its reply do not count again", async () => {
  const iterations = [
    used(400, 40, { type: 'message' }),
    used(9000, 700, { type: 'advisor_message' }),
    used(600, 60, { type: 'message' }),
  ];
  const rows = [reply('m1', used(400, 1)), reply('m1', used(1000, 100, { iterations }))];
  expect(await inputs({ 'a.jsonl': rows })).toEqual({ 'a.jsonl': 10_000 });
});

test('iterations that are only the reply itself add nothing', async () => {
  const rows = [reply('m1', used(400, 40, { iterations: [used(400, 40, { type: 'message' })] }))];
  expect(await inputs({ 'a.jsonl': rows })).toEqual({ 'a.jsonl': 400 });
});

test("replies that a subagent's file replays count for its parent alone, and another run's with the same ids count", async () => {
  const aside = { isSidechain: true, agentId: 'aside' };
  const files = {
    'one/s.jsonl': [reply('m1', used(1000, 10))],
    'one/s/subagents/agent-aside.jsonl': [reply('m1', used(1000, 10), aside), reply('m2', used(300, 5), aside)],
    'two/s.jsonl': [reply('m1', used(1000, 10))],
  };
  expect(await inputs(files)).toEqual({
    'one/s.jsonl': 1000,
    'one/s/subagents/agent-aside.jsonl': 300,
    'two/s.jsonl': 1000,
  });
});
