// Cursor runs the hooks in Claude Code's settings, with its own names for events, tools and fields.
import { resolve } from 'node:path';
import { integer, object, optional, statusOf, string } from '../fields.ts';
import type { Guest, Payload, Reply, ToolResult } from '../host.ts';
import { objectIn } from '../payload.ts';
import { CONTEXT_LIMIT, nativeShell, readWith } from '../protocol.ts';
import { actionsBy, look, patch, read, toolsOf, write } from '../tools.ts';

const actionOf = actionsBy(
  toolsOf([
    [nativeShell, 'Shell Bash'],
    [read, 'Read'],
    [write, 'Write Edit StrReplace Delete'],
    [patch, 'ApplyPatch'],
    [look, 'Grep Glob List ReadLints SemanticSearch WebFetch WebSearch TodoWrite'],
  ]),
);

/** The other events differ from Claude Code's only in their first letter. */
const eventOf = (name: string) =>
  name === 'beforeSubmitPrompt' ? 'UserPromptSubmit' : name.charAt(0).toUpperCase() + name.slice(1);

/** A folder of the workspace comes as the path of a URL, which on Windows is `/c:/...`. */
const rootOf = ({ workspace_roots: roots }: Payload) => string([roots].flat()[0]).replace(/^\/(?=[a-z]:)/i, '');

function claim(payload: Payload): Payload | undefined {
  if (!('cursor_version' in payload || 'workspace_roots' in payload)) return undefined;
  const { tool_input: given, status = 'completed' } = payload;
  const input = typeof given === 'string' ? objectIn(given) : given;
  const folders = [rootOf(payload), payload.cwd, object(input).working_directory ?? object(input).cwd].map(string);
  return {
    ...payload,
    hook_event_name: eventOf(string(payload.hook_event_name)),
    session_id: optional(payload.conversation_id) ?? payload.session_id,
    cwd: resolve(...folders),
    tool_input: input,
    agent_id: payload.subagent_id,
    agent_type: payload.subagent_type,
    last_assistant_message: payload.summary,
    // An agent that the person has stopped is not sent on.
    stop_hook_active: status !== 'completed' || (integer(payload.loop_count) ?? 0) > 0,
  };
}

function resultOf({ tool_output: output, error_message: error }: Payload): ToolResult {
  if (error !== undefined) return { text: string(error), status: 'failed' };
  const fields = typeof output === 'string' ? objectIn(output) : object(output);
  const exit = integer(fields.exitCode);
  const streams = [fields.output, fields.stdout, fields.stderr].map(string).filter(Boolean).join('\n');
  return { text: exit === undefined ? streams || string(output) : streams, status: statusOf(exit) ?? 'ok', exit };
}

/** It never says "allow", which would overrule the person's own settings. */
function replyOf(name: string, { context, refuse, notice }: Reply): Payload {
  if (refuse && name === 'PreToolUse') return { permission: 'deny', agent_message: refuse, user_message: refuse };
  return { followup_message: refuse, additional_context: context, user_message: notice, systemMessage: notice };
}

export const cursorGuest: Guest = {
  name: 'cursor',
  title: 'Cursor',
  claim,
  startVariable: 'CURSOR_PROJECT_DIR',
  read: readWith({
    tool: (name, input) => ({ action: actionOf(name, input, name.startsWith('MCP:')), questions: [] }),
    result: resultOf,
    tokens: () => undefined,
  }),
  write: replyOf,
  // It accepts "ask" before a call, and lets the call through.
  canAsk: false,
  canBrief: false,
  ignoresPromptReply: true,
  contextLimit: CONTEXT_LIMIT,
  shell: { marker: 'CURSOR_AGENT', session: ['CURSOR_CONVERSATION_ID'] },
};
