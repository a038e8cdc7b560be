import { basename, join } from 'node:path';
import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, optional, splitTagged, string, sumOf, textOf, unescapeXml } from '../fields.ts';
import { type Context, type Format, fromHome, type Reader } from '../format.ts';
import { hookHeard } from '../hook-heard.ts';
import { type EventBase, TIMELINE_VERSION, type TimelineEvent } from '../timeline.ts';
import { POINTER, resultEvents, unwrapped } from './result.ts';
import { useOf } from './tools.ts';

/** Qwen Code's own refusals have the same error type as a hook's. */
const OWN_REFUSAL = /^(?:Qwen Code requires|Tool (?:"|blocked by)|Plan mode|Auto mode|"\S+" is not listed)/;
const SAVED = /[\\/]tmp[\\/](\w+)[\\/]([\w-]+\.output)$/;

const slugOf = (path: string) => path.replace(/[^a-zA-Z0-9]/g, '-').toLowerCase();

export const qwenSession: Format = {
  title: 'Qwen Code',
  host: 'qwen',
  scan: { pointer: POINTER },
  otherFiles: /\.(?:meta|runtime)\.json$/i,
  recognises: (record) =>
    'sessionId' in record && 'uuid' in record && ('parts' in object(record.message) || 'systemPayload' in record),
  open: (context) => new SessionReader(context),
  history: {
    folders: (env, home) => [join(fromHome(env.QWEN_RUNTIME_DIR || env.QWEN_HOME || '~/.qwen', home), 'projects')],
    // Different paths can give one name, so the sessions decide.
    owns: (subfolder, root) => (slugOf(basename(subfolder)).startsWith(slugOf(root)) ? undefined : false),
  },
};

class SessionReader implements Reader {
  private session: string | undefined;

  constructor(private readonly context: Context) {}

  read(record: JsonObject, row: number): boolean {
    const [session, cwd, time] = [string(record.sessionId), optional(record.cwd), optional(record.timestamp)];
    if (session && session !== this.session) {
      this.session = session;
      this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'qwen', session, cwd });
    }
    const key = time && `${string(record.uuid)} ${time}`;
    const events = this.eventsOf(record, { row, time, agent: optional(record.agentId), key });
    for (const event of events ?? []) this.context.emit(event);
    return events !== undefined;
  }

  private eventsOf(record: JsonObject, base: EventBase): TimelineEvent[] | undefined {
    const parts = objects(object(record.message).parts);
    switch (record.type) {
      case 'user':
        return promptOf(record, textOf(parts), base);
      case 'assistant':
        return replyOf(record, parts, base);
      case 'tool_result':
        return parts
          .filter((part) => part.functionResponse)
          .flatMap((part, index) =>
            this.resultOf(object(part.functionResponse), object(record.toolCallResult), nth(base, index)),
          );
      case 'system':
        return record.subtype === 'chat_compression' ? [{ type: 'notice', ...base, kind: 'compaction' }] : [];
      default:
        return undefined;
    }
  }

  private resultOf({ id, name, response }: JsonObject, outcome: JsonObject, base: EventBase): TimelineEvent[] {
    const { output, error } = object(response);
    const [call, report, failed] = [string(id ?? outcome.callId), string(error ?? output), error !== undefined];
    const isShell = name === 'run_shell_command';
    if (outcome.errorType === 'execution_denied' && !OWN_REFUSAL.test(report)) {
      const denial = hookHeard(nth(base, -1), 'PreToolUse', report, { outcome: 'denied' });
      return [{ type: 'result', ...base, call, text: '', status: 'denied' }, ...denial];
    }
    const display = object(outcome.resultDisplay);
    const notices = Array.isArray(display.notices) ? display.notices.map(string) : [];
    const events = resultEvents(base, call, report, { failed, isShell, notices });
    const [result] = events;
    // A subagent's file does not say why a call failed. A command that started has a report.
    const neverStarted = isShell && failed && !result.cut && !/^Command\b/.test(report);
    if (neverStarted || outcome.status === 'cancelled' || outcome.errorType === 'execution_denied')
      result.status = 'declined';
    if (result.sideFile) result.full = this.saved(result.sideFile, base) ?? optional(display.output);
    return events;
  }

  /** Whole outputs lie in `tmp`, beside `projects`. */
  private saved(path: string, { agent }: EventBase): string | undefined {
    const [, project, name] = SAVED.exec(path) ?? [];
    const report = name && this.context.beside(`${agent ? '../' : ''}../../../tmp/${project}/${name}`);
    return report && (unwrapped(report)?.text ?? report);
  }
}

const nth = (base: EventBase, index: number): EventBase => ({ ...base, key: base.key && `${base.key}#${index}` });

function promptOf(record: JsonObject, text: string, base: EventBase): TimelineEvent[] {
  const { inside, outside } = splitTagged(text, 'qwen:user-prompt-submit-context');
  const isPerson = record.provenance ? record.provenance === 'real_user' : record.subtype !== 'notification';
  return [
    isPerson ? { type: 'prompt', ...base, text: outside.trim() } : { type: 'notice', ...base, kind: 'notification' },
    ...inside.flatMap((context, index) => hookHeard(nth(base, index), 'UserPromptSubmit', unescapeXml(context.trim()))),
  ];
}

function replyOf(record: JsonObject, parts: JsonObject[], base: EventBase): TimelineEvent[] {
  const events = parts
    .filter((part) => part.functionCall)
    .map((part, index): TimelineEvent => {
      const { id, name, args } = object(part.functionCall);
      const use = useOf(string(name), object(args), optional(record.cwd));
      return { type: 'call', ...nth(base, index), id: string(id), model: optional(record.model), ...use };
    });
  if (events.length === 0 && parts.some((part) => part.text && !part.thought))
    events.push({ type: 'notice', ...base, kind: 'reply' });
  if (!record.usageMetadata) return events;
  // Providers differ on whether thoughts are among the candidates. The total holds them once.
  const { promptTokenCount, candidatesTokenCount, totalTokenCount } = object(record.usageMetadata);
  const input = sumOf(promptTokenCount);
  const output = Math.max(sumOf(candidatesTokenCount), sumOf(totalTokenCount) - input);
  return [...events, { type: 'usage', ...base, input, output, of: base.key }];
}
