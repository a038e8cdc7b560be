// Tells a file with a record on each row from a JSON document that spans rows.
import { parseJson } from '../../lib/files/json.ts';
import type { Chunks } from './bytes.ts';
import { LIMITS } from './limits.ts';

const NEWLINE = 10;
const HEAD_BYTES = 1 << 16;
const FIRST_JSON = /^(?:\xef\xbb\xbf)?[ \t]*(?=\{|\[[ \t\r]*(?:\{|$))/m;
const OPENS_VALUE = /^(?:[[{]|(?:-?\d[\d.e+-]*|true|false|null) *(?:[,\]}]|$))/;

/** A comma may follow it, where a list was cut into rows. */
const isWholeRecord = (row: string) => row.startsWith('{') && parseJson(row.replace(/,$/, '')) !== undefined;

/** Whether a row leaves a value open and the next one goes on with it. A torn row is followed by a new record. */
function spansRows(row: string, next: string, third: string): boolean {
  if (isWholeRecord(row)) return false;
  if (/^[",:\]}]/.test(next)) return true;
  const nextStandsAlone = !next.endsWith(',') && isWholeRecord(next) && !/^[,\]}]/.test(third);
  return /[[{,:]$/.test(row) && OPENS_VALUE.test(next) && !nextStandsAlone;
}

/** Where a JSON value that spans rows begins, when the file is that and not one record to a row. */
export function documentStart(head: Buffer): { offset: number; row: number } | undefined {
  const firstEnd = head.indexOf(NEWLINE);
  // As nearly always, one record ends and the next begins. That never happens inside a document.
  if (head.toString('latin1', firstEnd - 1, firstEnd + 2) === '}\n{' && head.toString('latin1', 0, 1) === '{')
    return undefined;
  const text = head.toString('latin1');
  const first = FIRST_JSON.exec(text);
  if (!first) return undefined;
  const rows = text.slice(first.index + first[0].length).split(/\n\s*/, 3);
  const [row = '', next = '', third = ''] = rows.map((each) => each.trimEnd());
  const isDocument = row.startsWith('[') || spansRows(row, next, third);
  return isDocument ? { offset: first.index, row: text.slice(0, first.index).split('\n').length } : undefined;
}

function showsLayout(head: Buffer): boolean {
  if (head.length < HEAD_BYTES) return false;
  const firstEnd = head.indexOf(NEWLINE);
  return head.length > LIMITS.heldRowBytes || (firstEnd >= 0 && firstEnd < head.length - 1);
}

/** Makes the first chunk long enough to tell the layout from. */
export async function* withWholeHead(chunks: Chunks): Chunks {
  let head: Buffer | undefined = Buffer.alloc(0);
  try {
    for await (const chunk of chunks) {
      const whole: Buffer = head && (head.length > 0 || !showsLayout(chunk)) ? Buffer.concat([head, chunk]) : chunk;
      head = head && !showsLayout(whole) ? whole : undefined;
      if (!head) yield whole;
    }
  } catch (error) {
    if (head) yield head;
    throw error;
  }
  if (head) yield head;
}
