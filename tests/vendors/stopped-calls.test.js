// A call that was turned down never ran, whichever host recorded it.
import { expect, test } from 'vitest';
import { eventsIn } from '../support/events.js';

const statusIn = async (rows) => (await eventsIn(rows, ['result'])).map(({ status }) => status);

test.each([
  ['exec command rejected by user', 'declined'],
  ['exec_command failed: CreateProcess { message: "Rejected(\\"blocked by policy\\")" }', 'declined'],
  ['exec_command failed for `sh -c kiln`: CreateProcess { message: "Rejected(\\"too risky\\")" }', 'declined'],
  ['Exit code: 1\nOutput:\nexec command rejected by user', 'failed'],
])("Codex's answer %j is %s", async (output, status) => {
  const row = (type, payload) => ({ timestamp: '2026-09-01T10:00:00Z', type, payload });
  const call = { type: 'function_call', name: 'exec_command', call_id: 'c', arguments: '{"cmd":"kiln fire"}' };
  const rows = [
    row('session_meta', { id: 's', cwd: '/p' }),
    row('response_item', call),
    row('response_item', { type: 'function_call_output', call_id: 'c', output }),
  ];
  expect(await statusIn(rows)).toEqual([status]);
});

test.each([
  [[{ id: 't', non_execution_kind: 'automode-blocked' }], 'declined'],
  [[{ id: 'other', non_execution_kind: 'automode-blocked' }], 'failed'],
  [undefined, 'failed'],
])("an error in Claude Code's stream, marked %j, is %s", async (meta, status) => {
  const row = (type, block) => ({
    type,
    session_id: 's',
    uuid: type,
    parent_tool_use_id: null,
    message: { id: 'm', content: [block] },
  });
  const rows = [
    { type: 'system', subtype: 'init', session_id: 's', cwd: '/p' },
    row('assistant', { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'kiln fire' } }),
    {
      ...row('user', { type: 'tool_result', tool_use_id: 't', is_error: true, content: 'No.' }),
      tool_result_meta: meta,
    },
  ];
  expect(await statusIn(rows)).toEqual([status]);
});
