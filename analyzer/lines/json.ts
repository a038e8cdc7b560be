import { LIMITS } from '../read/limits.ts';
import type { Cursor } from './cursor.ts';
import type { List } from './list.ts';

/** A string, or a bracket outside of one. */
const PIECE = /"(?:[^"\\]|\\.)*"|[[\]{}]/g;
const COMMAND_FIELDS = ['command', 'cmd', 'run', 'tool'];

/** The string, list or object that `text` opens with, and its length. */
function valueAt(text: string): { value: unknown; length: number } | undefined {
  let depth = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if (piece.length === 1) depth += /[[{]/.test(piece) ? 1 : -1;
    if (depth > 0) continue;
    const length = index + piece.length;
    try {
      return { value: JSON.parse(text.slice(0, length)), length };
    } catch {
      // It only looked like JSON.
      return undefined;
    }
  }
  return undefined;
}

function itemsOf(value: unknown): string[] {
  if (typeof value === 'string') return value.split('\n');
  if (typeof value !== 'object' || value === null) return [];
  const field = COMMAND_FIELDS.find((name) => typeof Reflect.get(value, name) === 'string');
  if (field === 'tool') return [`call ${Reflect.get(value, field)}`];
  return field ? itemsOf(Reflect.get(value, field)) : Object.values(value).flatMap(itemsOf);
}

/** The value of the JSON field whose name has matched. */
export function fieldValue({ rows, at, text }: Cursor, match: RegExpExecArray): List | undefined {
  let source = text.slice(match.index + match[0].length).slice(0, LIMITS.lineLength);
  for (let next = at + 1; next < rows.length && source.length < LIMITS.lineLength; next++)
    source += `\n${rows[next]?.slice(0, LIMITS.lineLength)}`;
  const read = valueAt(source);
  if (!read) return undefined;
  const last = at + source.slice(0, read.length).split('\n').length - 1;
  return { items: itemsOf(read.value).slice(0, LIMITS.listItems), last };
}

const OWN_FIELD = /(?:^\s*|[{,] ?)"?(?:error|message|warning|note|notice|hint|help|tip)"?: ?(?=")/i;
const CUT_SHORT = /\([^()]{0,80}\b(?:truncated|cut short|omitted|more)\b[^()]{0,120}\)(?=["',]{0,2}$)/i;

/** In a row of data, the part that the program says itself: its message, or its note that a value was cut short. */
export function ownWords(row: string): string | undefined {
  const field = OWN_FIELD.exec(row);
  const from = field ? field.index + field[0].length : row.length;
  const { value, length = 0 } = valueAt(row.slice(from, from + LIMITS.lineLength)) ?? {};
  const isWhole = /^(?:,?\s*$|, ?"|\s*\})/.test(row.slice(from + length, from + length + 10));
  if (typeof value === 'string' && isWhole && !value.includes('\n')) return value;
  return /^\s*[\w-]+: /.test(row) ? CUT_SHORT.exec(row.slice(-250))?.[0] : undefined;
}
