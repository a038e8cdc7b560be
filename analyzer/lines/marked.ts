import { isAdvice } from './advice.ts';
import { readAsks } from './asks.ts';
import type { Cursor } from './cursor.ts';
import { withoutTrailing } from './decoration.ts';
import { type List, listBelow, unwrapped } from './list.ts';

/** What follows a marker on its row, or else the list below it. Code and data are none. */
export function afterMarker({ rows, at, text, programs }: Cursor, match: RegExpExecArray): List | undefined {
  const rest = withoutTrailing(text.slice(match[0].length).replace(/^:/, ''));
  const isCommand = (item: string) => readAsks(item, programs)[0]?.text === item.replace(/^`|`$/g, '');
  const line = rest ? unwrapped(rest, rows, at) : listBelow(rows, at, isCommand);
  return line.items.some((item) => isAdvice(item, programs)) ? line : undefined;
}
