import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { words } from '../../lib/text/words.ts';
import { object, optional, string, textOf, timeOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { resultEvents, toolCallIn } from './calls.ts';

const DULL = words('system thinking result interaction_query connection retry');

/** Claude Code's stream opens with the same row, to which it adds its tools, its servers and its version. */
const isFirstRow = (record: JsonObject) =>
  record.subtype === 'init' &&
  'apiKeySource' in record &&
  !['tools', 'mcp_servers', 'claude_code_version', 'uuid'].some((field) => field in record);

export const cursorStream: Format = {
  title: 'Cursor CLI stream-json',
  host: 'cursor',
  recognises: (record) => isFirstRow(record) || (record.type === 'tool_call' && isObject(record.tool_call)),
  open: (context) => new StreamReader(context.emit),
};

class StreamReader implements Reader {
  private cwd: string | undefined;
  private model: string | undefined;
  private readonly started = new Set<string>();

  constructor(private readonly emit: Context['emit']) {}

  read(record: JsonObject, row: number): boolean {
    const type = string(record.type);
    const base: EventBase = { row, time: timeOf(record.timestamp_ms) };
    if (record.subtype === 'init') {
      [this.cwd, this.model] = [optional(record.cwd), optional(record.model)];
      const session = string(record.session_id);
      this.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'cursor', session, cwd: this.cwd });
    } else if (type === 'tool_call') this.toolCall(record, base);
    else if (type === 'user' || type === 'assistant') {
      const { content } = object(record.message);
      // Cursor has rows of its own for calls, so a message that holds one is another host's.
      if (Array.isArray(content) && content.some((block) => object(block).type !== 'text')) return false;
      this.emit(
        type === 'user'
          ? { type: 'prompt', ...base, text: textOf(content) }
          : { type: 'notice', ...base, kind: 'reply' },
      );
    } else return DULL.has(type);
    return true;
  }

  /** The row that ends a call repeats its arguments, so it is enough where the row that started it is lost. */
  private toolCall(record: JsonObject, base: EventBase): void {
    const id = string(record.call_id);
    const call = toolCallIn(object(record.tool_call));
    const keyed = (part: string) => ({ ...base, key: base.time && `${id} ${base.time} ${part}` });
    const hasEnded = record.subtype === 'completed';
    if (!hasEnded || !this.started.delete(id)) {
      const folder = optional(call.args.workingDirectory);
      const cwd = folder ? resolvePath(this.cwd ?? '.', folder) : this.cwd;
      const reply = optional(record.model_call_id);
      this.emit({ type: 'call', ...keyed('in'), id, name: call.name, reply, cwd, model: this.model, ...call.use });
    }
    if (hasEnded) for (const event of resultEvents(keyed('out'), id, call)) this.emit(event);
    else this.started.add(id);
  }
}
