import { join } from 'node:path';
import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { object, optional, string, sumOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type Call, type EventBase, TIMELINE_VERSION, type TimelineEntry } from '../timeline.ts';
import { POINTER, resultOf } from './result.ts';
import { deniedCalls, hookEvents } from './runs.ts';
import { actionOf } from './tools.ts';

const TYPES =
  /^(?:(?:session|user|assistant|system|hook|subagent|permission|skill|model)\.\w+|tool\.(?:execution|shell|user)_\w+|abort|result)$/;

/** `--output-format json` prints the same rows under the same ids, among others that are not kept. */
export const copilotSession: Format = {
  title: 'Copilot CLI',
  host: 'copilot',
  scan: { pointer: POINTER },
  otherFiles: /[\\/]rewind-(?:file-)?snapshots[\\/]/,
  recognises: (record) => isObject(record.data) && record.type !== 'result' && TYPES.test(string(record.type)),
  history: { folders: (env, home) => [join(env.COPILOT_HOME || join(home, '.copilot'), 'session-state')] },
  open: (context) => new SessionReader(context),
};

class SessionReader implements Reader {
  private cwd: string | undefined;
  private model: string | undefined;
  /** The row of each agent's last reply. */
  private readonly replies = new Map<string | undefined, string>();
  private readonly denied = new Set<string>();
  /** The reason for which a hook kept the agent going comes again, as if a person had typed it. */
  private stopReason: string | undefined;

  constructor(private readonly context: Context) {}

  read(record: JsonObject, row: number): boolean {
    const [type, data, time] = [string(record.type), object(record.data), optional(record.timestamp)];
    const agent = optional(record.agentId ?? data.parentToolCallId);
    this.model = optional(data.model ?? data.newModel ?? data.selectedModel) ?? this.model;
    this.cwd = optional(object(data.context).cwd) ?? this.cwd;
    const key = time && `${string(record.id)} ${time}`;
    for (const entry of this.entriesOf(type, data, { row, time, agent, key })) this.context.emit(entry);
    return TYPES.test(type);
  }

  private entriesOf(type: string, data: JsonObject, base: EventBase): TimelineEntry[] {
    switch (type) {
      case 'session.start': {
        const session = string(data.sessionId);
        return [{ type: 'timeline', version: TIMELINE_VERSION, host: 'copilot', session, cwd: this.cwd }];
      }
      case 'user.message':
        return string(data.content) === this.stopReason ||
          data.source === 'system' ||
          /^skill-/.test(string(data.source))
          ? [{ type: 'notice', ...base, kind: 'notification' }]
          : [{ type: 'prompt', ...base, text: string(data.content) }];
      case 'assistant.message':
        this.replies.set(base.agent, String(base.row));
        return [{ type: 'notice', ...base, kind: 'reply' }];
      case 'session.usage_record': {
        const { inputTokens, outputTokens } = object(data.usage);
        return [{ type: 'usage', ...base, input: sumOf(inputTokens), output: sumOf(outputTokens), of: base.key }];
      }
      case 'tool.execution_start':
        return [this.callOf(data, base)];
      case 'tool.execution_complete': {
        const call = string(data.toolCallId);
        return [
          this.denied.delete(call)
            ? { type: 'result', ...base, call, text: '', status: 'denied' }
            : resultOf(data, base),
        ];
      }
      case 'hook.end':
        for (const call of deniedCalls(data)) this.denied.add(call);
        if (data.hookType === 'agentStop') this.stopReason = optional(object(data.output).reason);
        return hookEvents(data, base);
      default:
        return [];
    }
  }

  private callOf(data: JsonObject, base: EventBase): Call {
    const { cwd, model } = this;
    const [id, name, reply] = [string(data.toolCallId), string(data.toolName), this.replies.get(base.agent)];
    const input = typeof data.arguments === 'string' ? { input: data.arguments } : object(data.arguments);
    return {
      type: 'call',
      ...base,
      id,
      name,
      reply,
      cwd,
      model,
      ...actionOf(name, input, Boolean(data.mcpServerName)),
    };
  }
}
