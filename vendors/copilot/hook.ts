// Copilot CLI runs the hooks in Claude Code's settings, under Claude Code's names for events and common tools.
import { numberIn, object, statusOf, string } from '../fields.ts';
import type { Host, Payload, ToolResult } from '../host.ts';
import { readWith, write } from '../protocol.ts';
import { actionOf, tools } from './tools.ts';

export const COPILOT_SESSION = 'COPILOT_AGENT_SESSION_ID';

/** Claude Code's payloads have neither of these. */
export const isCopilots = (payload: Payload): boolean => 'tool_result' in payload || 'timestamp' in payload;

function resultOf(payload: Payload): ToolResult {
  const result = object(payload.tool_result);
  const text = string(result.text_result_for_llm) || string(payload.error);
  const exit = numberIn(text.slice(-200), /exit code (-?\d+)>\s*$/);
  const status = statusOf(exit) ?? (result.result_type === 'success' ? 'ok' : 'failed');
  return { text: exit === undefined ? text : text.slice(0, text.lastIndexOf('<')), status, exit };
}

export const asCopilot = (claude: Host, claudesActionOf: typeof actionOf): Host => ({
  ...claude,
  title: 'Copilot CLI',
  read: readWith({
    tool: (name, input) => ({ action: (tools.has(name) ? actionOf : claudesActionOf)(name, input), questions: [] }),
    result: resultOf,
    tokens: () => undefined,
  }),
  // It takes context only from the top level of a reply.
  write(name, reply) {
    const written = write(name, reply);
    const { additionalContext } = object(written.hookSpecificOutput);
    return additionalContext ? { ...written, additionalContext } : written;
  },
});
