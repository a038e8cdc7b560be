import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, optional, string, sumOf, textOf } from '../fields.ts';
import type { Format } from '../format.ts';
import { type EventBase, TIMELINE_VERSION, type TimelineEvent } from '../timeline.ts';
import { resultEvents } from './result.ts';
import { useOf } from './tools.ts';

const TYPES = /^(?:system|user|assistant|result|stream_event|control_\w+)$/;
/** By default the model gets only the ends of a longer output. */
const [LONGEST, HEAD, TAIL] = [30_000, 800, 3200];

/** The stream has what the person would see of a result, which is the command's report only when it failed. */
function resultOf(block: JsonObject, base: EventBase, isShell: boolean): TimelineEvent[] {
  const [report, failed] = [textOf(block.content), block.is_error === true];
  const events = resultEvents(base, string(block.tool_use_id), report, { failed, isShell: isShell && failed });
  const [result] = events;
  if (isShell && !failed && report.length > LONGEST) {
    const text = `${report.slice(0, HEAD).replace(/.*$/, '')}${report.slice(-TAIL).replace(/^.*/, '')}`;
    Object.assign(result, { text, full: report, cut: true });
  }
  if (isShell && failed && !/^Command\b|^Tool output was too large/.test(report)) result.status = 'declined';
  // No exit code comes with it, and the command may go on in the background.
  else if (isShell && !failed) result.status = undefined;
  return events;
}

/** Only its first row tells it from the stream of Claude Code, whose shapes it takes. */
export const qwenStream: Format = {
  title: 'Qwen Code stream-json',
  host: 'qwen',
  secondary: true,
  recognises: (record) => 'qwen_code_version' in record,
  open({ emit }) {
    let cwd: string | undefined;
    const commands = new Set<string>();

    function eventsOf(block: JsonObject, { type, message }: JsonObject, base: EventBase): TimelineEvent[] {
      if (block.type === 'tool_result') return resultOf(block, base, commands.delete(string(block.tool_use_id)));
      if (block.type === 'tool_use') {
        const [id, use] = [string(block.id), useOf(string(block.name), object(block.input), cwd)];
        if (use.tool === 'shell') commands.add(id);
        return [{ type: 'call', ...base, id, model: optional(object(message).model), ...use }];
      }
      if (block.type !== 'text') return [];
      const text = string(block.text);
      return [type === 'user' ? { type: 'prompt', ...base, text } : { type: 'notice', ...base, kind: 'reply' }];
    }

    return {
      read(record, row) {
        if (record.subtype === 'init') {
          cwd = optional(record.cwd);
          emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'qwen', session: string(record.session_id), cwd });
        } else if (record.type === 'result' && record.usage) {
          const { input_tokens: input, output_tokens: output } = object(record.usage);
          emit({ type: 'usage', row, input: sumOf(input), output: sumOf(output), of: 'total', whole: true });
        }
        for (const [index, block] of objects(object(record.message).content).entries()) {
          const key = record.uuid ? `${string(record.uuid)}#${index}` : undefined;
          const base: EventBase = { row, agent: optional(record.parent_tool_use_id), key };
          for (const event of eventsOf(block, record, base)) emit(event);
        }
        return TYPES.test(string(record.type));
      },
    };
  },
};
