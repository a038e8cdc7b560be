import { expect, test } from 'vitest';
import { eventsIn } from '../../support/events.js';
import { analyzeOne, brief } from '../../support/files.js';
import { pi, STORY } from '../../support/formats.js';

const [[NEW, LINE], [DEV]] = STORY;
const bash = (command, error) => ({ name: 'bash', arguments: { command }, status: error ? 'error' : 'ok', error });
const script = (calls, printed, code = '') =>
  [
    { role: 'assistant', content: [{ type: 'toolCall', id: 's', name: 'codemode', arguments: { code } }] },
    {
      role: 'toolResult',
      toolCallId: 's',
      toolName: 'codemode',
      content: ['Script completed\nWall time 0.1 seconds\nOutput:\n', printed].map((text) => ({ type: 'text', text })),
      nestedCalls: { calls },
    },
  ].map((message) => ({ type: 'message', message }));
const follows = script([bash(DEV)], '');
const read = { name: 'read', arguments: { path: 'a.md' }, status: 'ok' };

test.each([
  ['prints the output', script([bash(NEW)], LINE)],
  ['prints the whole result', script([bash(NEW)], JSON.stringify({ output: LINE, exit_code: 0 }))],
  ['prints a file too', script([read, bash(NEW)], `==> text 1/2 <==\nnext: reel no\n==> text 2/2 <==\n${LINE}`)],
  ['prints two outputs as one', script([bash('ls'), bash(NEW)], `a\n${LINE}`)],
  ['prints a line of its own', script([bash(NEW)], `${LINE}\nnext: reel no`, 'text("next: reel no")')],
])('a script that %s shows the line of its command', async (_, rows) =>
  expect(brief(await analyzeOne(pi([], [...rows, ...follows])))).toEqual([`${NEW} | ${DEV} | followed`]),
);

test('a command that a guard blocked inside a script is denied, and one that failed is not', async () => {
  const calls = [bash('make', 'Denied.\n\nCommand exited with code 2'), bash('git push', 'Test it first.')];
  expect(
    await eventsIn(pi([], script(calls, 'Script error:\nError: Test it first.')), ['result', 'hook']),
  ).toMatchObject([
    { status: 'failed', exit: 2 },
    { status: 'denied' },
    { event: 'PreToolUse', text: 'Test it first.' },
  ]);
});

test('a script that called nothing, or never ended, is a call of its own', async () =>
  expect(await eventsIn(pi([], [...script([], '1'), follows[0]]), ['call'])).toMatchObject([
    { name: 'codemode' },
    { name: 'codemode' },
  ]));

test('the tokens of a summary, a tool and a warmed cache count', async () => {
  const usage = { input: 1, cacheRead: 10, output: 2 };
  const tool = { type: 'message', message: { role: 'toolResult', toolCallId: 't0|x', usage } };
  const { sessions, problems } = await analyzeOne(
    pi(STORY, [{ type: 'usage', usage }, { type: 'compaction', usage }, tool]),
  );
  expect([sessions[0].tokens, problems]).toEqual([{ input: 33, output: 6 }, []]);
});
