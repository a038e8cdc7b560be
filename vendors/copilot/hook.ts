// Copilot CLI runs the hooks in Claude Code's settings, under Claude Code's names for events and common tools.
import { numberIn, object, statusOf, string } from '../fields.ts';
import type { Guest, Payload, ToolResult } from '../host.ts';
import { CONTEXT_LIMIT, readWith } from '../protocol.ts';
import { vscodeGuest } from '../vscode/hook.ts';
import { actionOf, tools } from './tools.ts';

function resultOf(payload: Payload): ToolResult {
  const result = object(payload.tool_result);
  const text = string(result.text_result_for_llm) || string(payload.error);
  const exit = numberIn(text.slice(-200), /exit code (-?\d+)>\s*$/);
  const status = statusOf(exit) ?? (result.result_type === 'success' ? 'ok' : 'failed');
  return { text: exit === undefined ? text : text.slice(0, text.lastIndexOf('<')), status, exit };
}

export const copilotGuest = (claudesActionOf: typeof actionOf): Guest => ({
  name: 'copilot',
  title: 'Copilot CLI',
  // Claude Code's payloads have neither of these.
  claim: (payload) => ('tool_result' in payload || 'timestamp' in payload ? payload : undefined),
  startVariable: 'CLAUDE_PROJECT_DIR',
  read: readWith({
    tool: (name, input) => ({ action: (tools.has(name) ? actionOf : claudesActionOf)(name, input), questions: [] }),
    result: resultOf,
    tokens: () => undefined,
  }),
  // It takes context only from the top level of a reply. A stop that names no transcript may also be VS Code's.
  write(name, reply) {
    const written = vscodeGuest.write(name, reply);
    const { additionalContext } = object(written.hookSpecificOutput);
    return additionalContext ? { ...written, additionalContext } : written;
  },
  canAsk: true,
  canBrief: true,
  contextLimit: CONTEXT_LIMIT,
  shell: { marker: 'COPILOT_AGENT_SESSION_ID', session: ['COPILOT_AGENT_SESSION_ID'] },
});
