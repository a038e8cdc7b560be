import { object, string } from '../fields.ts';
import type { Format } from '../format.ts';
import { Parts } from './parts.ts';

const TYPES = /^(?:step_start|step_finish|tool_use|text|reasoning|error)$/;

/** Each row is a finished part of the main agent's replies. */
export const opencodeStream: Format = {
  title: 'opencode run --format json',
  host: 'opencode',
  secondary: true,
  recognises: (record) => 'sessionID' in record && TYPES.test(string(record.type)),
  open(context) {
    const parts = new Parts(context);
    let session = '';
    return {
      end: () => parts.endStep(),
      read(record, row) {
        const id = string(record.sessionID);
        if (id && id !== session) parts.session({ id });
        session = id || session;
        if (record.type === 'step_start') parts.reply({ time: { created: record.timestamp } }, row);
        else parts.part(object(record.part), row);
        return TYPES.test(string(record.type));
      },
    };
  },
};
