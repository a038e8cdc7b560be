import { join } from 'node:path';
import { type JsonObject, parseJson } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { object, objects, optional, splitTagged, string, sumOf, textOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, type HookOutput, type HookRun, TIMELINE_VERSION } from '../timeline.ts';
import { hookEvents } from './hooks.ts';
import { POINTER, resultOf } from './result.ts';
import { actionOf } from './tools.ts';

const DULL = words('todo_state session_end agent_turn_outcome');
const KNOWN_BLOCK = /^(?:text|image|document|(?:redacted_)?thinking|tool_(?:use|result))$/;

export const droidSession: Format = {
  title: 'Factory Droid',
  host: 'droid',
  scan: { pointer: POINTER },
  otherFiles: /\.settings\.json$/i,
  recognises: (record) => record.type === 'session_start' && 'id' in record && ('title' in record || 'cwd' in record),
  open: (context) => new SessionReader(context),
  history: { folders: (env, home) => [join(env.FACTORY_HOME_OVERRIDE || home, '.factory', 'sessions')] },
};

class SessionReader implements Reader {
  private cwd: string | undefined;
  private agent: string | undefined;
  private readonly denied = new Set<string>();
  /** A hook's row comes before the result that its text follows. */
  private readonly heard: (HookOutput | HookRun)[] = [];

  constructor(private readonly context: Context) {}

  read(record: JsonObject, row: number): boolean {
    const time = optional(record.timestamp);
    const base: EventBase = { row, time, agent: this.agent, key: time && `${string(record.id)} ${time}` };
    if (record.type === 'message') return this.message(object(record.message), base);
    if (record.type === 'session_start') this.start(record, row);
    else if (record.type === 'compaction_state') this.context.emit({ type: 'notice', ...base, kind: 'compaction' });
    else return DULL.has(string(record.type));
    return true;
  }

  end(): void {
    for (const event of this.heard.splice(0)) this.context.emit(event);
  }

  /** A subagent has a file of its own, which names the session that called it. Tokens are in a file beside it. */
  private start({ id, cwd, callingSessionId: parent }: JsonObject, row: number): void {
    const { emit, beside, name } = this.context;
    this.end();
    [this.cwd, this.agent] = [optional(cwd), parent ? string(id) : undefined];
    emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'droid', session: string(parent ?? id), cwd: this.cwd });
    const settings = object(parseJson(beside(name.replace(/(?:\..*)?$/, '.settings.json')) ?? ''));
    const { inputTokens, cacheReadTokens, cacheCreationTokens, outputTokens } = object(settings.tokenUsage);
    const tokens = { input: sumOf(inputTokens, cacheReadTokens, cacheCreationTokens), output: sumOf(outputTokens) };
    if (tokens.input > 0) emit({ type: 'usage', row, agent: this.agent, ...tokens, of: string(id) });
  }

  private message(message: JsonObject, base: EventBase): boolean {
    if (message.hookEventName) this.hook(message, base);
    if (message.hookEventName || message.visibility === 'user_only') return true;
    const blocks = objects(message.content);
    const at = (index: number) => ({ ...base, key: base.key && `${base.key}#${index}` });
    const results = blocks.filter(({ type }) => type === 'tool_result');
    if (message.role === 'assistant') this.reply(message, at);
    else if (results.length === 0) this.speech(message, base);
    for (const [index, block] of results.entries()) this.result(block, at(index));
    return blocks.every(({ type }) => KNOWN_BLOCK.test(string(type)));
  }

  private hook(message: JsonObject, base: EventBase): void {
    const events = hookEvents(message, base);
    const blocks = events.some((event) => event.type === 'hook-run' && event.outcome === 'denied');
    if (blocks && message.hookEventName === 'PreToolUse') this.denied.add(string(message.hookToolCallId));
    this.heard.push(...events);
  }

  private reply(message: JsonObject, at: (index: number) => EventBase): void {
    this.end();
    const calls = objects(message.content).filter(({ type }) => type === 'tool_use');
    if (calls.length === 0) this.context.emit({ type: 'notice', ...at(0), kind: 'reply' });
    const shared = { cwd: this.cwd, model: optional(message.modelId) };
    for (const [index, block] of calls.entries()) {
      const [id, name] = [string(block.id), string(block.name)];
      this.context.emit({ type: 'call', ...at(index), id, name, ...shared, ...actionOf(name, object(block.input)) });
    }
  }

  private speech(message: JsonObject, base: EventBase): void {
    const text = splitTagged(textOf(message.content), 'system-reminder').outside.trim();
    const isPersons = text !== '' && message.visibility !== 'llm_only';
    this.context.emit(
      isPersons ? { type: 'prompt', ...base, text } : { type: 'notice', ...base, kind: 'notification' },
    );
  }

  private result(block: JsonObject, base: EventBase): void {
    const call = string(block.tool_use_id);
    this.context.emit(
      this.denied.delete(call)
        ? { type: 'result', ...base, call, text: '', status: 'denied' }
        : resultOf(base, call, textOf(block.content), block.is_error === true),
    );
  }
}
