// One story in each format that has no recording here: `reel new` prints a line, and the agent follows it.

const LINE = 'done\nnext: reel dev a/p.html';
export const STORY = [
  ['reel new', LINE],
  ['reel dev a/p.html', 'ok'],
];
const time = (at) => `2026-03-01T00:00:${String(at % 60).padStart(2, '0')}.${String(at).padStart(3, '0')}Z`;
const timed = (rows) => rows.map((row, at) => ({ id: `e${at}`, timestamp: time(at), ...row }));

export const copilot = (story, more = []) =>
  timed([
    { type: 'session.start', data: { sessionId: 'c1', context: { cwd: '/p' } } },
    ...story.flatMap(([command, output, agentId], at) => [
      { type: 'assistant.message', agentId, data: { messageId: `m${at}` } },
      {
        type: 'tool.execution_start',
        agentId,
        data: { toolCallId: `t${at}`, toolName: 'bash', arguments: { command } },
      },
      {
        type: 'tool.execution_complete',
        agentId,
        data: {
          toolCallId: `t${at}`,
          success: true,
          result: { content: `${output}<exited with exit code 0>`, detailedContent: output },
        },
      },
    ]),
    ...more,
  ]);

export const pi = (story, more = []) =>
  timed([
    { type: 'session', version: 3, cwd: '/p' },
    ...story.flatMap(([command, text], at) => [
      {
        type: 'message',
        message: {
          role: 'assistant',
          content: [{ type: 'toolCall', id: `t${at}|x`, name: 'bash', arguments: { command } }],
        },
      },
      {
        type: 'message',
        message: {
          role: 'toolResult',
          toolCallId: `t${at}|x`,
          content: [{ type: 'text', text }],
          details: { truncation: { content: text } },
        },
      },
    ]),
    ...more,
  ]);

export const opencode = (...replies) => ({
  info: { id: 'ses_1', directory: '/p' },
  messages: replies.map((calls) => ({
    info: { role: 'assistant' },
    parts: [
      { type: 'step-start' },
      ...calls.map(([command, output]) => ({
        type: 'tool',
        tool: 'bash',
        callID: 'REDACTED',
        state: { status: 'completed', input: { command }, output, metadata: { output, exit: 0 } },
      })),
    ],
  })),
});

export const atif = (steps) => ({
  schema_version: 'ATIF-v1.6',
  agent: { name: 'harness' },
  steps: steps.map((step, at) => ({ step_id: at + 1, source: 'agent', ...step })),
});

export const atifStep = ([command, content]) => ({
  tool_calls: [{ tool_call_id: 'c', function_name: 'execute_bash', arguments: { command } }],
  observation: { results: [{ source_call_id: 'c', content }] },
});

export const geminiDocument = (story) => ({
  sessionId: 'g1',
  projectHash: 'h',
  messages: story.map(([command, output], at) => ({
    id: `m${at}`,
    type: 'gemini',
    content: '',
    toolCalls: [
      {
        id: `t${at}`,
        name: 'run_shell_command',
        args: { command },
        result: [
          {
            functionResponse: {
              response: {
                output: `Command: ${command}\nDirectory: (root)\nOutput: ${output}\nError: (none)\nExit Code: 0`,
              },
            },
          },
        ],
      },
    ],
  })),
});

/** Each script is its source, the blocks that it printed, and the executions that Codex recorded. */
export const codex = (...scripts) =>
  timed([
    { type: 'session_meta', payload: { id: 'x1', cwd: '/p' } },
    ...scripts.flatMap(([input, printed, executions = [], header = 'Script completed'], at) => [
      {
        type: 'response_item',
        payload:
          typeof input === 'string'
            ? { type: 'custom_tool_call', name: 'exec', call_id: `c${at}`, input }
            : { type: 'function_call', call_id: `c${at}`, ...input },
      },
      ...executions.map(([command, output]) => ({
        type: 'event_msg',
        payload: {
          type: 'item_completed',
          item: {
            type: 'CommandExecution',
            command: ['bash', '-lc', command],
            aggregated_output: output,
            exit_code: 0,
          },
        },
      })),
      {
        type: 'response_item',
        payload: {
          type: 'custom_tool_call_output',
          call_id: `c${at}`,
          output: [`${header}\nWall time 0.1 seconds\nOutput:\n`, ...printed].map((text) => ({
            type: 'input_text',
            text,
          })),
        },
      },
    ]),
  ]);

export const droid = (story, header) =>
  timed([
    { type: 'session_start', title: 'Work', cwd: '/p', ...header },
    ...story.flatMap(([command, content], at) =>
      [
        { role: 'assistant', content: [{ type: 'tool_use', id: `t${at}`, name: 'Execute', input: { command } }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: `t${at}`, content }] },
      ].map((message) => ({ type: 'message', message })),
    ),
  ]);
