// Claude Code's hook protocol, which Codex and Claude Code's guests speak too. They differ in their tools and their transcripts.
import { isObject } from '../lib/files/json.ts';
import { clip } from '../lib/text/printable.ts';
import { object, objects, string } from './fields.ts';
import type { Delivery, HookEvent, Installation, Payload, Question, Reply, ToolCall, ToolResult } from './host.ts';
import { idOf } from './payload.ts';
import type { Tokens } from './timeline.ts';
import { powershell, shell, type Tool } from './tools.ts';

export interface Dialect {
  tool(name: string, input: Payload, response: unknown): Pick<ToolCall, 'action' | 'questions'>;
  result(payload: Payload): ToolResult;
  /** Where a call runs, if that may be another folder than the payload's. */
  cwd?(payload: Payload): string | undefined;
  reply?(payload: Payload): string | undefined;
  /** The answers that a prompt brings. */
  answers?(prompt: string): Question[];
  tokens(transcript: string, agent: string): Tokens | undefined;
}

export const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'SubagentStart',
  'SubagentStop',
  'Stop',
];

export const SKILL_EVENT = 'PreSkillShellCommand';

/** Events that nextline has no use for, to which a user may have added its command all the same. */
const UNUSED = /^(?:Notification|SessionEnd|PreCompact|PostCompact|PreCompress|PermissionRequest)$/i;

export function unknownEvent({ hook_event_name: name }: Payload): HookEvent[] {
  const what = string(name) ? `the event "${clip(string(name), 40)}"` : 'a payload without "hook_event_name"';
  return UNUSED.test(string(name)) ? [] : [{ kind: 'unclear', what, isCommand: false }];
}

/** A call that has no name or no input, or one of an unknown tool that is given a command. */
function unclearCall({ tool_input: input }: Payload, { name, action }: ToolCall): HookEvent[] {
  const isUnknown = action.tool === 'other' && !('skill' in action);
  const isUnclear = !name || !isObject(input) || (isUnknown && Boolean(input.command ?? input.cmd));
  const what = name ? `the input of the tool "${clip(name, 40)}"` : 'a call without "tool_name"';
  return isUnclear ? [{ kind: 'unclear', what, isCommand: true }] : [];
}

/** Past this, Claude Code delivers only the first 2 KB, and Codex leaves out the middle. */
export const CONTEXT_LIMIT = 10_000;

function isPattern(matcher: unknown): boolean {
  try {
    return matcher == null || matcher === '*' || (typeof matcher === 'string' && Boolean(new RegExp(matcher)));
  } catch {
    return false;
  }
}

/** No host runs a hook whose own matcher it cannot read. */
export const matcherFaults = ({ installed }: Installation): string[] =>
  installed
    .filter(({ group }) => !isPattern(group.matcher))
    .map(({ event }) => `The "matcher" of the hook for ${event} is no regular expression. Remove it.`);

function eventsOf(payload: Payload, dialect: Dialect): HookEvent[] {
  const agent = string(payload.agent_id);
  const agentType = string(payload.agent_type);
  const again = payload.stop_hook_active === true;
  const call = (): ToolCall => ({
    id: string(payload.tool_use_id) || idOf(string(payload.tool_name), object(payload.tool_input)),
    name: string(payload.tool_name),
    cwd: dialect.cwd?.(payload) ?? string(payload.cwd),
    agent: agent || undefined,
    model: string(payload.model) || undefined,
    reply: () => dialect.reply?.(payload),
    ...dialect.tool(string(payload.tool_name), object(payload.tool_input), payload.tool_response),
  });
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return [{ kind: 'start', fresh: payload.source === 'compact' || payload.source === 'clear' }];
    case 'UserPromptSubmit': {
      const text = string(payload.prompt);
      const fromPerson = !agent && !/^\s*<task-notification>/.test(text);
      return [{ kind: 'prompt', text, fromPerson, answers: fromPerson ? dialect.answers?.(text) : undefined }];
    }
    case 'PreToolUse': {
      const made = call();
      return [{ kind: 'beforeTool', call: made }, ...unclearCall(payload, made)];
    }
    case SKILL_EVENT:
      return [{ kind: 'skillCommand', call: call() }];
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return [{ kind: 'afterTool', call: call(), result: dialect.result(payload) }];
    case 'SubagentStart':
      return [{ kind: 'subagentStart', agent, agentType }];
    case 'SubagentStop': {
      // Compaction ends with this event too, and has no type.
      if (!agentType) return [];
      const subagent = { agent, agentType, message: string(payload.last_assistant_message) };
      const tokens = () => dialect.tokens(string(payload.agent_transcript_path), agent);
      return [
        { kind: 'subagentReport', ...subagent, again },
        { kind: 'subagentStop', ...subagent, tokens },
      ];
    }
    case 'Stop': {
      const running = (task: unknown) => !/^(?:completed|failed|killed|stopped)$/.test(string(object(task).status));
      const busy = Array.isArray(payload.background_tasks) ? payload.background_tasks.some(running) : undefined;
      return [{ kind: 'stop', again, busy, wakes: objects(payload.session_crons).length > 0 }];
    }
    default:
      return unknownEvent(payload);
  }
}

export const envelopeOf = (payload: Payload): Omit<Delivery, 'events'> => ({
  name: string(payload.hook_event_name),
  recordedAs: string(payload.hook_event_name),
  session: string(payload.session_id),
  cwd: string(payload.cwd) || undefined,
});

export const probesNamed =
  (prompt: string, beforeTool: string, shellTool: string) =>
  (cwd: string): Payload[] => [
    { hook_event_name: prompt, session_id: 'doctor', cwd, prompt: 'hello' },
    { hook_event_name: beforeTool, session_id: 'doctor', cwd, tool_name: shellTool, tool_input: { command: 'probe' } },
  ];

export const readWith =
  (dialect: Dialect) =>
  (payload: Payload): Delivery => ({ ...envelopeOf(payload), events: eventsOf(payload, dialect) });

/** Only the keys that are needed: Codex drops a whole reply over one that it does not know. */
export function write(name: string, { context, refuse, ask, notice }: Reply): Payload {
  const reply: Payload = notice ? { systemMessage: notice } : {};
  const specific = (output: Payload) => ({ ...reply, hookSpecificOutput: { hookEventName: name, ...output } });
  if (name === 'PreToolUse' && (refuse || ask))
    return specific({ permissionDecision: refuse ? 'deny' : 'ask', permissionDecisionReason: refuse ?? ask });
  // Nobody can be asked while a skill loads.
  const reason = name === SKILL_EVENT ? (refuse ?? ask) : refuse;
  if (reason) return { ...reply, decision: 'block', reason };
  return context ? specific({ additionalContext: context }) : reply;
}

/** A guest that runs an agent's commands on Windows does so in PowerShell. */
export const nativeShell: Tool = process.platform === 'win32' ? powershell : shell;
