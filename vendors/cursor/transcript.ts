import { object } from '../fields.ts';
import type { Format } from '../format.ts';

export const cursorTranscript: Format = {
  title: 'Cursor',
  host: 'cursor',
  recognises: (record) =>
    'role' in record &&
    !('type' in record) &&
    !('parentUuid' in record) &&
    Array.isArray(object(record.message).content),
  unmeasurable:
    'This is a Cursor transcript. That format records no tool output, so nothing in it can be measured. Save what its CLI prints with --output-format stream-json.',
  open: () => ({ read: () => true }),
};
