import { expect, test } from 'vitest';
import { analyzeFiles } from '../support/files.js';
import { droid, pi, STORY } from '../support/formats.js';
import { prompt, run, says, session } from '../support/session.js';

const QUIET = [['make', 'ok']];
const LISTS_CALLS = { role: 'assistant', content: 'On it.', tool_calls: [{ function: { arguments: '{}' } }] };
const beside = (rows, options) => analyzeFiles({ 'a.jsonl': rows, 'b.jsonl': pi(STORY) }, options);

test.each(
  Object.entries({
    "pi's rows around other blocks": droid(QUIET).slice(1),
    "Claude Code's first row before other rows": [
      { type: 'system', subtype: 'init', session_id: 's', tools: [] },
      ...Array(4).fill({ type: 'assistant', session_id: 's', message: { content: 'On it.' } }),
      { type: 'action', session_id: 's', input: { command: 'make' } },
    ],
    "Claude Code's rows around other blocks": [
      { type: 'assistant', message: { content: [{ type: 'text', text: 'On it.' }, { type: 'toolCall' }] } },
    ],
    "Claude Code's rows with a list of calls": [{ type: 'assistant', message: LISTS_CALLS }],
    "pi's rows with a list of calls": [{ type: 'message', message: LISTS_CALLS }],
    "Copilot CLI's first row before other rows": [
      { type: 'session.start', data: {} },
      { type: 'tool.call', data: {} },
    ],
    "Gemini CLI's first row before other rows": [{ type: 'init', session_id: 's' }, { type: 'function_call' }],
  }),
)('%s are named, and are no empty session', async (_, rows) => {
  for (const plain of [false, true]) {
    const { formats, problems } = await beside(rows, { plain });
    expect(formats).toEqual({ pi: 1 });
    expect(problems).toMatchObject([{ file: 'a.jsonl', message: expect.stringContaining('none of its calls') }]);
  }
});

test.each(
  Object.entries({
    'a talk without calls': [...session([prompt('Hello.'), says('Hello.')]), { type: 'mood', value: 'calm' }],
    'a new kind of row that copies a call': [
      ...session([run('make'), run('make')]),
      { type: 'audit', command: 'make' },
    ],
  }),
)('%s is no fault', async (_, rows) => {
  const { formats, problems } = await beside(rows);
  expect([formats, problems]).toEqual([{ claude: 1, pi: 1 }, []]);
});
