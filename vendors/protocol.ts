// Claude Code's hook protocol, which Codex and Copilot CLI speak too. They differ in their tools and their transcripts.
import { object, objects, string } from './fields.ts';
import type { Delivery, HookEvent, Installation, Payload, Question, Reply, ToolCall, ToolResult } from './host.ts';
import { idOf } from './payload.ts';
import type { Tokens } from './timeline.ts';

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
    case 'PreToolUse':
      return [{ kind: 'beforeTool', call: call() }];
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
      return [];
  }
}

export const envelopeOf = (payload: Payload): Omit<Delivery, 'events'> => ({
  name: string(payload.hook_event_name),
  recordedAs: string(payload.hook_event_name),
  session: string(payload.session_id),
  cwd: string(payload.cwd) || undefined,
});

export const promptNamed =
  (event: string) =>
  (cwd: string): Payload => ({ hook_event_name: event, session_id: 'doctor', cwd, prompt: 'hello' });

export const readWith =
  (dialect: Dialect) =>
  (payload: Payload): Delivery => ({ ...envelopeOf(payload), events: eventsOf(payload, dialect) });

/** Only the keys that are needed: Codex drops a whole reply over one that it does not know. */
export function write(name: string, { context, refuse, ask, notice }: Reply): Payload {
  const reply: Payload = notice ? { systemMessage: notice } : {};
  const specific = (output: Payload) => ({ ...reply, hookSpecificOutput: { hookEventName: name, ...output } });
  if (name === 'PreToolUse' && (refuse || ask))
    return specific({ permissionDecision: refuse ? 'deny' : 'ask', permissionDecisionReason: refuse ?? ask });
  if (refuse) return { ...reply, decision: 'block', reason: refuse };
  return context ? specific({ additionalContext: context }) : reply;
}
