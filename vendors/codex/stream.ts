import { parse } from 'unbash';
import type { JsonObject } from '../../files/json.ts';
import { MAX_COMMAND_LENGTH } from '../../shell/parse.ts';
import { hash } from '../../text/hash.ts';
import { integer, isUnique, object, objects, statusOf, string, sumOf, textOf } from '../fields.ts';
import type { Format } from '../format.ts';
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

function callOf(item: JsonObject): ({ name: string } & Action) | undefined {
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
  open({ emit }) {
    const started = new Set<string>();
    let turns = 0;
    /** Item ids restart in a resumed thread, so a copy is told by the thread and all that it has said so far. */
    let story: number | undefined;
    return {
      read(record, row) {
        const item = object(record.item);
        const id = string(item.id);
        const call = callOf(item);
        if (story !== undefined) story = hash(`${story} ${id} ${string(item.command ?? item.text)}`);
        if (record.type === 'thread.started') {
          story ??= isUnique(string(record.thread_id)) ? hash(string(record.thread_id)) : undefined;
          emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'codex', session: string(record.thread_id) });
        } else if (record.type === 'turn.started') {
          // The stream leaves out the prompt that starts each turn.
          if (turns++ > 0) emit({ type: 'prompt', row, text: '' });
          started.clear();
        } else if (record.usage) {
          const { input_tokens: input, output_tokens: output } = object(record.usage);
          // It is the thread's total so far.
          emit({ type: 'usage', row, input: sumOf(input), output: sumOf(output), of: 'total' });
        } else if (call && record.type !== 'item.updated') {
          const ends = record.type === 'item.completed';
          if (!ends || !started.delete(id)) emit({ type: 'call', row, id, ...call });
          if (!ends) started.add(id);
          else {
            const exit = integer(item.exit_code);
            const text = string(item.aggregated_output) || textOf(object(item.result).content);
            emit({
              type: 'result',
              row,
              key: story?.toString(),
              call: id,
              text,
              exit,
              status: item.status === 'declined' ? 'declined' : statusOf(exit),
            });
          }
        } else if (item.type === 'agent_message') emit({ type: 'notice', row, kind: 'reply' });
        else if (record.item && !call) return DULL_ITEMS.test(string(item.type));
        return TYPES.test(string(record.type)) || record.type === 'error';
      },
    };
  },
};
