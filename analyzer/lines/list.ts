import { LIMITS } from '../limits.ts';
import { unboxed, withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';

const BULLET = /^(?:\d{1,2}[.)]|[-*+•‣▸▶→›◦·$]|\[[ x]\])\s+/;
const indentOf = (row: string) => row.search(/\S/);

export interface List {
  items: string[];
  /** The index of its last row. */
  last: number;
}

/** The list under the heading at `rows[at]`. `isCommand` lets rows with neither bullet nor indent belong to it. */
export function listBelow(rows: string[], at: number, isCommand: (text: string) => boolean): List {
  const heading = rows[at] ?? '';
  const label = /^\s*\[[^\]]{1,40}\]/.exec(heading)?.[0];
  const inner = (row: string) => unboxed(label && row.startsWith(label) ? row.slice(label.length) : row);
  const margin = indentOf(inner(heading));
  const items: string[] = [];
  let last = at;
  let bulletIndent: number | undefined;
  let itemIndent = margin;

  for (let index = at + 1; index < rows.length && index <= last + 2 && index <= at + 4 * LIMITS.listItems; index++) {
    const row = inner((rows[index] ?? '').slice(0, LIMITS.lineLength));
    const indent = indentOf(row);
    if (indent < 0 || /^\s*```/.test(row)) {
      if (indent >= 0) last = index;
      continue;
    }
    const bullet = BULLET.exec(row.trimStart())?.[0];
    const text = withoutTrailing(withoutLeading(row.trimStart().slice(bullet?.length ?? 0)));
    const afterBlank = index > last + 1 && items.length > 0;
    if (!text || /^next(?: steps?)?:/i.test(withoutLabel(text) ?? text) || /^next(?: steps?)?:/i.test(text)) break;
    const wraps = !bullet && bulletIndent !== undefined && indent > bulletIndent;
    if (wraps && items.length > 0 && !afterBlank && !isCommand(text)) items[items.length - 1] += ` ${text}`;
    else {
      const continues = bullet
        ? !afterBlank || bulletIndent !== undefined
        : indent > margin && !(afterBlank && indent < itemIndent);
      const aloneBelow = index === at + 1 && !bullet;
      if (items.length === LIMITS.listItems || !(continues || aloneBelow || (!afterBlank && isCommand(text)))) break;
      if (afterBlank && !bullet && !wraps && !isCommand(text)) break;
      items.push(text);
      itemIndent = indent;
      if (bullet) bulletIndent = indent;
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
