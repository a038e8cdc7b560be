// VS Code's Copilot Chat runs the hooks in Claude Code's settings, under Claude Code's events and its own tools.
import { objects, string, textOf } from '../fields.ts';
import type { Guest, Payload } from '../host.ts';
import { CONTEXT_LIMIT, nativeShell, readWith, write } from '../protocol.ts';
import { actionsBy, look, patch, poll, read, toolsOf, write as writes } from '../tools.ts';

/** Copilot CLI has an `apply_patch` too, so that name tells nothing. */
const OWN_TOOLS = toolsOf([
  [nativeShell, 'run_in_terminal send_to_terminal runTerminalCommand create_and_run_task'],
  [read, 'read_file'],
  [
    writes,
    `create_file create_directory replace_string_in_file multi_replace_string_in_file insert_edit_into_file
     edit_notebook_file editFiles createFile`,
  ],
  [poll, 'get_terminal_output await_terminal'],
  [look, 'file_search grep_search semantic_search list_dir get_errors fetch_webpage manage_todo_list memory'],
]);
const actionOf = actionsBy(new Map([...OWN_TOOLS, ['apply_patch', patch]]));

/** Brings the tools that name their files or their command in other ways into the usual form. */
function usualInput(input: Payload): Payload {
  const [task] = objects([input.task]);
  if (task) return { command: [task.command, task.args ?? []].flat().join(' ') };
  const paths = [
    input.files ?? [],
    input.dirPath ?? [],
    objects(input.replacements).map((each) => each.filePath),
  ].flat();
  return paths.length > 0 ? { paths } : input;
}

function claim(given: Payload): Payload | undefined {
  // Its first versions wrote these two in camel case.
  const payload: Payload = { hook_event_name: given.hookEventName, session_id: given.sessionId, ...given };
  const isOwn =
    'hookEventName' in given ||
    'tool_response' in given ||
    OWN_TOOLS.has(string(given.tool_name)) ||
    /copilot-chat/i.test(string(given.transcript_path));
  return 'timestamp' in given && isOwn ? payload : undefined;
}

export const vscodeGuest: Guest = {
  name: 'vscode',
  title: "VS Code's Copilot Chat",
  claim,
  read: readWith({
    tool: (name, input) => ({ action: actionOf(name, usualInput(input)), questions: [] }),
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
