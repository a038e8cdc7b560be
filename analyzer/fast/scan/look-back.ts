import { isObject } from '../../../lib/files/json.ts';
import { isUnique } from '../../../vendors/fields.ts';
import type { Format } from '../../../vendors/format.ts';
import type { Call, Result, TimelineEntry } from '../../../vendors/timeline.ts';
import { parseWholeRow } from '../../read/records.ts';

const NEWLINE = 10;
/** Rows about a call's hooks and progress name it too. */
const MAX_ROWS = 20;

/** The call that a result answers, if it stands among the rows of `earlier`. The format's records must stand alone. */
export function callOf({ call: id, agent }: Result, earlier: Buffer, format: Format): Call | undefined {
  let call: Call | undefined;
  const emit = (entry: TimelineEntry) => {
    if (entry.type === 'call' && entry.id === id && entry.agent === agent) call = entry;
  };
  const reader = format.open({ emit, name: '', folder: '', beside: () => undefined, mayHoldLine: () => false });
  let rest = earlier;
  for (let rows = 0; rows < MAX_ROWS && !call && isUnique(id); rows++) {
    const at = rest.lastIndexOf(id);
    if (at < 0) break;
    const start = rest.lastIndexOf(NEWLINE, at) + 1;
    const record = parseWholeRow(rest, start, rest.indexOf(NEWLINE, at));
    if (isObject(record)) reader.read(record, 0);
    rest = rest.subarray(0, start);
  }
  return call;
}
