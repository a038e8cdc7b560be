import { LIMITS } from '../read/limits.ts';
import { unboxed, withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { OPENING_MARKER } from './marker.ts';

const BULLET = /^(?:\d{1,2}[.)]|[-*+•‣▸▶→›◦·$]|\[[ x]\])\s+/;
const indentOf = (row: string) => row.search(/\S/);

export interface List {
  items: string[];
  /** The index of its last row. */
  last: number;
  /** Its items give one word each, which is an ask only beside the command that printed them. */
  asksForWord?: boolean;
}

/** A row below a heading. */
interface Entry {
  text: string;
  indent: number;
  bulleted: boolean;
  /** It is the row right below the heading. */
  first: boolean;
  afterBlank: boolean;
}

/** The indents of the heading, of the latest item and of the latest bullet. */
interface Indents {
  margin: number;
  item: number;
  bullet?: number;
}

function roleOf(entry: Entry, indents: Indents, isCommand: (text: string) => boolean): 'item' | 'wrapped' | 'end' {
  const { text, indent, bulleted, first, afterBlank } = entry;
  if (!text || OPENING_MARKER.test(text) || OPENING_MARKER.test(withoutLabel(text) ?? '')) return 'end';
  if (bulleted) return !afterBlank || indents.bullet !== undefined ? 'item' : 'end';
  const underBullet = indents.bullet !== undefined && indent > indents.bullet;
  const indented = indent > indents.margin;
  if (afterBlank) return indented && indent >= indents.item && (underBullet || isCommand(text)) ? 'item' : 'end';
  if (underBullet) return isCommand(text) ? 'item' : 'wrapped';
  return indented || first || isCommand(text) ? 'item' : 'end';
}

/** The list under the heading at `rows[at]`. `isCommand` lets rows with neither bullet nor indent belong to it. */
export function listBelow(rows: string[], at: number, isCommand: (text: string) => boolean): List {
  const heading = rows[at] ?? '';
  const label = /^\s*\[[^\]]{1,40}\]|^npm (?:notice|warn|error|ERR!)/.exec(heading)?.[0] ?? '';
  const inner = (row: string) => unboxed(row.startsWith(label) ? row.slice(label.length) : row);
  const margin = indentOf(inner(heading));
  const indents: Indents = { margin, item: margin };
  const items: string[] = [];
  const end = Math.min(rows.length - 1, at + 4 * LIMITS.listItems);
  let last = at;

  for (let index = at + 1; index <= Math.min(end, last + 2); index++) {
    const row = inner((rows[index] ?? '').slice(0, LIMITS.lineLength));
    const indent = indentOf(row);
    if (/^\s*```/.test(row)) last = index;
    if (indent < 0 || last === index) continue;
    const bullet = BULLET.exec(row.trimStart())?.[0] ?? '';
    const text = withoutTrailing(withoutLeading(row.trimStart().slice(bullet.length)));
    const afterBlank = index > last + 1 && items.length > 0;
    const role = roleOf(
      { text, indent, bulleted: bullet !== '', first: index === at + 1, afterBlank },
      indents,
      isCommand,
    );
    if (role === 'end' || (role === 'item' && items.length === LIMITS.listItems)) break;
    if (role === 'wrapped') items[items.length - 1] += ` ${text}`;
    else {
      items.push(text);
      indents.item = indent;
      if (bullet) indents.bullet = indent;
    }
    last = index;
  }
  return { items: items.map((item) => item.slice(0, LIMITS.lineLength)), last };
}

/** Joins the rows that continue `text`: after a backslash, inside open backticks, or where `wraps` says so. */
export function unwrapped(text: string, rows: string[], at: number, wraps = (_row: string) => false): List {
  let whole = text;
  let last = at;
  for (; last < at + 5 && whole.length < LIMITS.lineLength; last++) {
    const row = (rows[last + 1] ?? '').slice(0, LIMITS.lineLength);
    const next = withoutTrailing(unboxed(row));
    const openBacktick = whole.split('`').length % 2 === 0 && next.includes('`');
    if (!next || !(whole.endsWith(' \\') || openBacktick || (!/[.!?:]$/.test(whole) && wraps(row)))) break;
    whole = `${whole.replace(/ \\$/, '')} ${next}`;
  }
  return { items: [whole], last };
}
