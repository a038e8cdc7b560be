import type { JsonObject } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { object, objects, optional, string, sumOf, textOf } from '../fields.ts';
import type { Context } from '../format.ts';
import { hookHeard } from '../hook-heard.ts';
import type { Call, EventBase, TimelineEvent } from '../timeline.ts';
import { answerOf } from './result.ts';
import { type Script, scriptEvents } from './script.ts';
import { actionOf } from './tools.ts';

/** pi puts a skill's whole text in the place of the `/skill:name` that a person typed. */
const SKILL = /^<skill name="([^"]+)"[\s\S]*?\n<\/skill>\s*/;
const DULL_ROLES = words('system branchSummary compactionSummary');
/** Other hosts have the same rows around blocks of their own. */
const isForeign = ({ type }: JsonObject) => type !== 'toolCall' && /tool|function/i.test(string(type));

/** The messages of one session, which its file and `--mode json` share. */
export class Messages {
  cwd: string | undefined;
  private recordsDurations = false;
  /** By call id. Only a script's result tells which calls it made. */
  private readonly scripts = new Map<string, Script>();

  constructor(private readonly context: Context) {}

  /** False for a message that is not understood. */
  read(message: JsonObject, base: EventBase): boolean {
    if ('tool_calls' in message || objects(message.content).some(isForeign)) return false;
    const { role } = message;
    this.recordsDurations ||= 'durationMs' in message;
    if (role === 'assistant') this.reply(message, base);
    else if (role === 'toolResult') this.result(message, base);
    else if (role === 'user' || role === 'bashExecution') {
      const text = textOf(message.content ?? message.command).replace(SKILL, '/skill:$1 ');
      this.context.emit({ type: 'prompt', ...base, text });
    } else if (role === 'custom' || role === 'hookMessage')
      this.emit(hookHeard(base, string(message.customType) || 'extension', textOf(message.content)));
    else return DULL_ROLES.has(string(role));
    this.count(message.usage, base);
    return true;
  }

  count(usage: unknown, base: EventBase): void {
    const { input, cacheRead, cacheWrite, output } = object(usage);
    const tokens = { input: sumOf(input, cacheRead, cacheWrite), output: sumOf(output) };
    if (tokens.input + tokens.output > 0) this.context.emit({ type: 'usage', ...base, ...tokens });
  }

  /** Emits the scripts that never got a result. */
  flush(): void {
    this.emit([...this.scripts.values()].map(({ call }) => call));
    this.scripts.clear();
  }

  private reply(message: JsonObject, base: EventBase): void {
    this.flush();
    const blocks = objects(message.content).filter((block) => block.type === 'toolCall');
    if (blocks.length === 0) this.context.emit({ type: 'notice', ...base, kind: 'reply' });
    const shared = { reply: String(base.row), cwd: this.cwd, model: optional(message.model) };
    for (const [index, block] of blocks.entries()) {
      const [id, name, input] = [string(block.id), string(block.name), object(block.arguments)];
      const key = base.key && `${base.key}#${index}`;
      const call: Call = { type: 'call', ...base, key, id, name, ...shared, ...actionOf(name, input) };
      if (name === 'codemode') this.scripts.set(id, { call, source: string(input.code) });
      else this.context.emit(call);
    }
  }

  private result(message: JsonObject, base: EventBase): void {
    const id = string(message.toolCallId);
    const script = this.scripts.get(id);
    this.scripts.delete(id);
    const made = script ? scriptEvents(script, message, base, this.context) : [];
    if (script && made.length === 0) this.context.emit(script.call);
    this.emit(made.length > 0 ? made : answerOf(message, base, this.recordsDurations));
  }

  private emit(events: TimelineEvent[]): void {
    for (const event of events) this.context.emit(event);
  }
}
