// VS Code's Copilot Chat runs the hooks in Claude Code's settings, under Claude Code's events and its own tools.
import { string, textOf } from '../fields.ts';
import type { Guest, Payload } from '../host.ts';
import { CONTEXT_LIMIT, nativeShell, readWith, write } from '../protocol.ts';
import { isOwnTool, usesWith } from './tools.ts';

const useOf = usesWith(nativeShell);

function claim(given: Payload): Payload | undefined {
  // Its first versions wrote these two in camel case.
  const payload: Payload = { hook_event_name: given.hookEventName, session_id: given.sessionId, ...given };
  const isOwn =
    'hookEventName' in given ||
    'tool_response' in given ||
    isOwnTool(string(given.tool_name)) ||
    /copilot-chat/i.test(string(given.transcript_path));
  return 'timestamp' in given && isOwn ? payload : undefined;
}

export const vscodeGuest: Guest = {
  name: 'vscode',
  title: "VS Code's Copilot Chat",
  claim,
  read: readWith({
    tool: (name, input) => ({ action: useOf(name, input), questions: [] }),
    // The payload has no exit code.
    result: ({ tool_response: response }) => ({ text: textOf(response) }),
    tokens: () => undefined,
  }),
  // It looks for the blocking of a stop where the others have an event's own output.
  write(name, reply) {
    const written = write(name, reply);
    const { decision, reason } = written;
    return name === 'Stop' && decision
      ? { ...written, hookSpecificOutput: { hookEventName: name, decision, reason } }
      : written;
  },
  canAsk: true,
  canBrief: true,
  contextLimit: CONTEXT_LIMIT,
  shell: { marker: 'COPILOT_AGENT', session: [] },
};
