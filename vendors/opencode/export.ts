import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, string } from '../fields.ts';
import type { Format } from '../format.ts';
import { readMessage } from './messages.ts';
import { Parts } from './parts.ts';

const isHeader = (record: JsonObject) =>
  'directory' in object(record.info) || string(object(record.info).id).startsWith('ses_');

export const opencodeExport: Format = {
  title: 'OpenCode export',
  host: 'opencode',
  lists: ['messages'],
  recognises: (record) =>
    ('messages' in record && isHeader(record)) ||
    ('role' in object(record.info) && 'parts' in record) ||
    (string(record.id).startsWith('msg_') && 'type' in record && 'created' in object(record.time)),
  open(context) {
    const parts = new Parts(context);
    return {
      read(record, row) {
        const info = object(record.info);
        if ('type' in record) return readMessage(parts, record, row);
        if (!Array.isArray(record.parts)) {
          if (info.id) parts.session({ ...object(info.location), ...info });
          return isHeader(record);
        }
        if (info.role === 'user') parts.prompt(info, objects(record.parts), row);
        else {
          parts.reply(info, row);
          for (const part of objects(record.parts)) parts.part(part, row);
          parts.endStep();
        }
        return info.role === 'user' || info.role === 'assistant';
      },
    };
  },
};
