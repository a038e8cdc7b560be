import { expect, test } from 'vitest';
import { eventsIn } from '../../support/events.js';
import { analyzeOne, brief, verdicts } from '../../support/files.js';
import { STORY } from '../../support/formats.js';

const INIT = { type: 'system', subtype: 'init', apiKeySource: 'login', cwd: '/p', model: 'Auto', session_id: 's' };
const [[NEW, LINE], [DEV]] = STORY;
const call = (id, args, result, { tool = 'shellToolCall', reply = `reply-${id}` } = {}) =>
  [{ args }, { args, result }].map((fields, at) => ({
    type: 'tool_call',
    subtype: at ? 'completed' : 'started',
    call_id: id,
    model_call_id: reply,
    tool_call: { [tool]: fields },
  }));
const shown = call('a', { command: NEW }, { success: { stdout: LINE } });
const follows = (result, more) => call('b', { command: DEV }, result, more);

test('a line is followed, also where the first rows are lost', async () => {
  const rows = [...shown, ...follows({ success: { exitCode: 0 } })];
  for (const stream of [[INIT, ...rows], rows.slice(1)]) {
    const analysis = await analyzeOne(stream);
    expect([analysis.formats, brief(analysis), analysis.problems]).toEqual([
      { 'cursor-stream': 1 },
      [`${NEW} | ${DEV} | followed`],
      [],
    ]);
  }
});

test('a call of the same reply cannot have followed it', async () =>
  expect(verdicts(await analyzeOne([INIT, ...shown, ...follows({ success: {} }, { reply: 'reply-a' })]))).toEqual([
    'moot',
  ]));

test.each([
  [{ success: {} }, { status: 'ok', exit: 0 }],
  [{ failure: { exitCode: 2, stdout: 'a', stderr: 'b' } }, { status: 'failed', exit: 2, text: 'a\nb' }],
  [{ success: { stdout: 'a', stderr: 'b', interleavedOutput: 'b\na' } }, { text: 'b\na' }],
  [{ timeout: { timeoutMs: 5 } }, { status: 'failed', exit: undefined }],
  [{ rejected: { reason: '' } }, { status: 'declined' }],
  [
    { success: { shellId: 7 }, isBackground: true },
    { status: undefined, exit: undefined, task: '7' },
  ],
  [{ success: { outputLocation: { filePath: '/t/a.txt' } } }, { cut: true, sideFile: '/t/a.txt' }],
])('%j is the result %j', async (result, expected) =>
  expect(await eventsIn([INIT, ...follows(result)], ['result'])).toMatchObject([expected]),
);

test("a hook's block is a denial with its reason", async () => {
  const reason =
    'Command execution was blocked by a hook: next: npm test\n\nTo view or modify configured hooks, go to the settings.';
  expect(await eventsIn([INIT, ...follows({ rejected: { reason } })], ['result', 'hook'])).toMatchObject([
    { status: 'denied' },
    { event: 'PreToolUse', text: 'next: npm test' },
  ]);
});

test('an MCP tool can show a line, and a file that is read cannot', async () => {
  const mcp = { success: { content: [{ text: { text: LINE } }] } };
  const { showings } = await analyzeOne([
    INIT,
    ...call('r', { path: 'a.md' }, { success: { content: 'next: reel no' } }, { tool: 'readToolCall' }),
    ...call('m', { providerIdentifier: 'reel', toolName: 'new' }, mcp, { tool: 'mcpToolCall' }),
  ]);
  expect(showings.map(({ text }) => text)).toEqual([DEV]);
});

test("Claude Code's first row is not Cursor's", async () =>
  expect((await analyzeOne([{ ...INIT, tools: ['Bash'] }])).formats).toEqual({ 'claude-stream': 1 }));

test("Cursor's saved transcript is named as one without output", () =>
  expect(analyzeOne([{ role: 'user', message: { content: [] } }])).rejects.toThrow(/Cursor.*no tool output/));
