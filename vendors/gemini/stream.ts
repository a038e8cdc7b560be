import { object, optional, string } from '../fields.ts';
import type { Format } from '../format.ts';
import { TIMELINE_VERSION, type TimelineEntry } from '../timeline.ts';
import { callEvent, POINTER, promptEvents, responseEvents } from './messages.ts';
import { totalOf } from './usage.ts';

export const geminiStream: Format = {
  title: 'Gemini CLI stream-json',
  host: 'gemini',
  scan: { pointer: POINTER },
  secondary: true,
  recognises: (record) => (record.type === 'init' && 'session_id' in record) || 'tool_id' in record,
  open(context) {
    let model: string | undefined;
    return {
      read(record, row) {
        const time = optional(record.timestamp);
        const id = string(record.tool_id);
        const base = { row, time, key: time && `${time} ${string(record.type)} ${id}` };
        let events: TimelineEntry[] = [];
        if (record.type === 'init') {
          model = optional(record.model);
          events = [
            { type: 'timeline', version: TIMELINE_VERSION, host: 'gemini', session: string(record.session_id) },
          ];
        } else if (record.type === 'message') {
          events =
            record.role === 'user'
              ? promptEvents(base, [string(record.content)], true)
              : [{ type: 'notice', ...base, kind: 'reply' }];
        } else if (record.type === 'tool_use') {
          events = [{ ...callEvent(base, id, string(record.tool_name), object(record.parameters)), model }];
        } else if (record.type === 'tool_result') {
          const output = string(record.output);
          events = responseEvents(base, id, output, string(object(record.error).message), output);
        } else if (record.stats) {
          events = [{ type: 'usage', row, time, ...totalOf(object(record.stats)), whole: true }];
        } else return record.type === 'result' || record.type === 'error';
        for (const event of events) context.emit(event);
        return true;
      },
    };
  },
};
