import { parse } from 'unbash';
import type { JsonObject } from '../../lib/files/json.ts';
import { MAX_COMMAND_LENGTH } from '../../lib/shell/parse.ts';
import { hash } from '../../lib/text/hash.ts';
import { integer, isUnique, object, objects, statusOf, string, sumOf, textOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type Action, TIMELINE_VERSION } from '../timeline.ts';
import { actionOf } from './tools.ts';

const TYPES = /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|updated|completed))$/;
const DULL_ITEMS = /^(?:reasoning|todo_list|web_search|error)$/;

/** The agent's own text, out of the `bash -lc '...'` that Codex puts around it. */
function typedCommand(wrapped: string): string {
  if (wrapped.length > MAX_COMMAND_LENGTH || !/^\S*sh -l?c /.test(wrapped)) return wrapped;
  const command = parse(wrapped).commands[0]?.command;
  const script = command?.type === 'Command' ? command.args[1] : undefined;
  return script?.type === 'Word' ? script.value : wrapped;
}

type NamedAction = { name: string } & Action;

function callOf(item: JsonObject): NamedAction | undefined {
  const name = string(item.type);
  if (name === 'command_execution') return { name, tool: 'shell', command: typedCommand(string(item.command)) };
  if (name === 'file_change')
    return { name, tool: 'write', paths: objects(item.changes).map(({ path }) => string(path)) };
  if (name === 'collab_tool_call') return { name, tool: 'other' };
  const tool = `mcp__${string(item.server)}__${string(item.tool)}`;
  return name === 'mcp_tool_call' ? { name: tool, ...actionOf(tool, {}) } : undefined;
}

export const codexStream: Format = {
  title: 'Codex exec --json',
  host: 'codex',
  scan: {},
  secondary: true,
  recognises: (record) => TYPES.test(string(record.type)),
  open: (context) => new StreamReader(context.emit),
};

class StreamReader implements Reader {
  private readonly started = new Set<string>();
  private turns = 0;
  /** Item ids restart in a resumed thread, so a copy is told by the thread and all that it has said so far. */
  private story: number | undefined;

  constructor(private readonly emit: Context['emit']) {}

  read(record: JsonObject, row: number): boolean {
    const item = object(record.item);
    const call = callOf(item);
    if (this.story !== undefined)
      this.story = hash(`${this.story} ${string(item.id)} ${string(item.command ?? item.text)}`);
    if (record.type === 'thread.started') {
      const session = string(record.thread_id);
      this.story ??= isUnique(session) ? hash(session) : undefined;
      this.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'codex', session });
    } else if (record.type === 'turn.started') {
      // The stream leaves out the prompt that starts each turn.
      if (this.turns++ > 0) this.emit({ type: 'prompt', row, text: '' });
      this.started.clear();
    } else if (record.usage) {
      const { input_tokens: input, output_tokens: output } = object(record.usage);
      // It is the thread's total so far.
      this.emit({ type: 'usage', row, input: sumOf(input), output: sumOf(output), of: 'total' });
    } else if (call && record.type !== 'item.updated') this.call(item, call, record.type === 'item.completed', row);
    else if (item.type === 'agent_message') this.emit({ type: 'notice', row, kind: 'reply' });
    else if (record.item && !call) return DULL_ITEMS.test(string(item.type));
    return TYPES.test(string(record.type)) || record.type === 'error';
  }

  private call(item: JsonObject, call: NamedAction, ends: boolean, row: number): void {
    const id = string(item.id);
    if (!ends || !this.started.delete(id)) this.emit({ type: 'call', row, id, ...call });
    if (!ends) {
      this.started.add(id);
      return;
    }
    const exit = integer(item.exit_code);
    const text = string(item.aggregated_output) || textOf(object(item.result).content);
    const status = item.status === 'declined' ? 'declined' : statusOf(exit);
    this.emit({ type: 'result', row, key: this.story?.toString(), call: id, text, exit, status });
  }
}
