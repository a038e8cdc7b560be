import { words } from '../../lib/text/words.ts';
import { object, optional, string, sumOf, textOf, timeOf } from '../fields.ts';
import type { Format } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { resultOf } from './result.ts';
import { actionOf } from './tools.ts';

const DULL = words('system reasoning error');

/** Its first row is like that of Claude Code's stream, but for the names of the tools. */
export const droidStream: Format = {
  title: 'droid exec -o stream-json',
  host: 'droid',
  secondary: true,
  recognises: (record) =>
    'session_id' in record && ('toolId' in record || (Array.isArray(record.tools) && record.tools.includes('Execute'))),
  open({ emit }) {
    let cwd: string | undefined;
    let model: string | undefined;
    return {
      read(record, row) {
        const [type, id, time] = [string(record.type), string(record.id), timeOf(record.timestamp)];
        const base: EventBase = { row, time, key: time && `${id} ${type} ${time}` };
        if (record.subtype === 'init') {
          [cwd, model] = [optional(record.cwd), optional(record.model)];
          emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'droid', session: string(record.session_id), cwd });
        } else if (type === 'tool_call') {
          const [name, reply] = [string(record.toolName), optional(record.messageId)];
          emit({ type: 'call', ...base, id, name, reply, cwd, model, ...actionOf(name, object(record.parameters)) });
        } else if (type === 'tool_result') {
          const report = textOf(record.value ?? object(record.error).message);
          const result = resultOf(base, id, report, record.isError === true);
          // Nothing here tells whether a hook or a rule kept a command from starting.
          const neverRan = record.toolId === 'Execute' && record.isError && result.exit === undefined;
          emit(neverRan && !/timed out/i.test(report) ? { ...result, status: 'declined' } : result);
        } else if (type === 'message') {
          const text = string(record.text);
          emit(record.role === 'user' ? { type: 'prompt', ...base, text } : { type: 'notice', ...base, kind: 'reply' });
        } else if (type === 'completion') {
          const usage = object(record.usage);
          const input = sumOf(usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens);
          if (input > 0)
            emit({ type: 'usage', row, input, output: sumOf(usage.output_tokens), of: 'total', whole: true });
        } else return DULL.has(type);
        return true;
      },
    };
  },
};
