import { expect, test } from 'vitest';
import { eventsIn } from '../../support/events.js';
import { analyzeOne, verdicts } from '../../support/files.js';
import { STORY } from '../../support/formats.js';

const chat = (withOutput) => [
  { type: 'session.start', data: { sessionId: 'v', producer: 'copilot-agent', vscodeVersion: '1.127.0' } },
  ...STORY.flatMap(([command, content], toolCallId) => {
    const call = { toolCallId: `t${toolCallId}` };
    const request = { ...call, name: 'run_in_terminal', arguments: JSON.stringify({ command }) };
    return [
      { type: 'assistant.message', data: { toolRequests: [request] } },
      { type: 'tool.execution_start', data: { ...call, toolName: 'run_in_terminal', arguments: { command } } },
      { type: 'tool.execution_complete', data: { ...call, success: true, ...(withOutput && { result: { content } }) } },
    ];
  }),
];

test.each([
  ['as it ran', chat()],
  ['as it was replayed', chat().filter(({ type }) => !type.startsWith('tool.'))],
])('a chat %s has each command once, and is named as one without output', async (_, rows) => {
  expect((await eventsIn(rows, ['call'])).map(({ command }) => command)).toEqual(STORY.map(([command]) => command));
  expect(await analyzeOne(rows)).toMatchObject({
    formats: { vscode: 1 },
    problems: [{ message: expect.stringMatching(/Copilot Chat.*no line in it can be measured/) }],
  });
});

test('where outputs are recorded, their lines are judged, and how a command ended stays unknown', async () => {
  const analysis = await analyzeOne(chat(true));
  expect([verdicts(analysis), analysis.showings[0].succeeded, analysis.problems]).toEqual([['followed'], null, []]);
});
