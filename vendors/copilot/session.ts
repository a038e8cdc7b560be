import { join } from 'node:path';
import { isObject, type JsonObject } from '../../files/json.ts';
import { numberIn, object, optional, statusOf, string } from '../fields.ts';
import type { Format } from '../format.ts';
import { type EventBase, type Result, TIMELINE_VERSION } from '../timeline.ts';
import { actionOf } from './tools.ts';

const TYPES = /^(?:(?:session|user|assistant|system|hook|subagent|permission|skill)\.\w+|tool\.execution_\w+|abort)$/;
const TRAILER = /<(?:exited with exit code|shellId: \S+ completed with exit code) (-?\d+)>\s{0,4}$/;
const EVENTS: Record<string, string> = { userPromptSubmitted: 'UserPromptSubmit', agentStop: 'Stop' };

function resultOf(data: JsonObject, base: EventBase): Result {
  const text = string(object(data.result).content) || string(object(data.error).message);
  const exit = numberIn(text.slice(-200), TRAILER);
  return {
    type: 'result',
    ...base,
    call: string(data.toolCallId),
    text: exit === undefined ? text : text.slice(0, text.lastIndexOf('<')),
    exit,
    status: statusOf(exit) ?? (data.success === false ? 'failed' : undefined),
    task: /<command (?:started in [\w ]{1,30} )?with (?:shellId|id): ([\w-]+)/.exec(text.slice(-600))?.[1],
  };
}

export const copilotSession: Format = {
  title: 'Copilot CLI',
  host: 'copilot',
  scan: {},
  recognises: (record) => isObject(record.data) && TYPES.test(string(record.type)),
  history: { folders: (env, home) => [join(env.COPILOT_HOME || join(home, '.copilot'), 'session-state')] },
  open({ emit }) {
    let cwd: string | undefined;
    let model: string | undefined;
    const replies = new Map<string | undefined, string>();
    const denied = new Set<string>();
    return {
      read(record, row) {
        const data = object(record.data);
        const time = optional(record.timestamp);
        const agent = optional(record.agentId ?? data.parentToolCallId);
        const base: EventBase = { row, time, agent, key: time && `${string(record.id)} ${time}` };
        const id = string(data.toolCallId);
        model = optional(data.model ?? data.newModel ?? data.selectedModel) ?? model;
        cwd = optional(object(data.context).cwd) ?? cwd;
        switch (record.type) {
          case 'session.start':
            emit({
              type: 'timeline',
              version: TIMELINE_VERSION,
              host: 'copilot',
              session: string(data.sessionId),
              cwd,
            });
            break;
          case 'user.message':
            if (data.source === 'system' || /^skill-/.test(string(data.source)))
              emit({ type: 'notice', ...base, kind: 'notification' });
            else emit({ type: 'prompt', ...base, text: string(data.content) });
            break;
          case 'assistant.message':
            replies.set(agent, String(row));
            emit({ type: 'notice', ...base, kind: 'reply' });
            break;
          case 'tool.execution_start': {
            const name = string(data.toolName);
            const input = typeof data.arguments === 'string' ? { input: data.arguments } : object(data.arguments);
            const action = actionOf(name, input, Boolean(data.mcpServerName));
            emit({ type: 'call', ...base, id, name, reply: replies.get(agent), cwd, model, ...action });
            break;
          }
          case 'tool.execution_complete':
            emit(
              denied.delete(id)
                ? { type: 'result', ...base, call: id, text: '', status: 'denied' }
                : resultOf(data, base),
            );
            break;
          case 'hook.end': {
            const type = string(data.hookType) || 'hook';
            const event = Object.hasOwn(EVENTS, type)
              ? string(EVENTS[type])
              : type.replace(/^./, (first) => first.toUpperCase());
            for (const [field, text] of Object.entries(object(data.output))) {
              // A denial is keyed by the id of the call that it refuses.
              const isDenial =
                type === 'preToolUse' && !/^(?:additionalContext|permissionDecision|modifiedArgs)/.test(field);
              if (isDenial) denied.add(field);
              if (string(text) && (isDenial || /^additionalContext$|[rR]eason$/.test(field))) {
                emit({ type: 'hook', ...base, key: base.key && `${base.key} ${field}`, event, text: string(text) });
              }
            }
          }
        }
        return TYPES.test(string(record.type));
      },
    };
  },
};
