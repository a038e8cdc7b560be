import { isAdvice } from './advice.ts';
import { type Ask, readAsks } from './asks.ts';
import type { Cursor } from './cursor.ts';
import { withoutTrailing } from './decoration.ts';
import { fieldValue } from './json.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import { MARKER_FIELD } from './marker.ts';

/** What follows a marker on its row, or else the list below it. Code and data are none. */
export function afterMarker({ rows, at, text, programs }: Cursor, match: RegExpExecArray): List | undefined {
  const rest = withoutTrailing(text.slice(match[0].length).replace(/^:/, ''));
  const isCommand = (item: string) => readAsks(item, programs)[0]?.text === item.replace(/^`|`$/g, '');
  const line = rest ? unwrapped(rest, rows, at) : listBelow(rows, at, isCommand);
  return line.items.some((item) => isAdvice(item, programs)) ? line : undefined;
}

/** A JSON field such as `nextSteps` is a marker where it names a command of a program that the call ran. */
export function markedField(cursor: Cursor): List | undefined {
  const text = cursor.text.trimStart();
  const match = MARKER_FIELD.exec(text);
  const list = match && fieldValue({ ...cursor, text }, match);
  if (!list) return undefined;
  const asksOf = (item: string) => readAsks(item, cursor.programs);
  const isOwn = (ask: Ask) =>
    ask.kind === 'run' && ask.invocation.args.length > 0 && cursor.programs.has(ask.invocation.program);
  const items = list.items.filter((item) => asksOf(item).length > 0);
  return items.some((item) => asksOf(item).some(isOwn)) ? { items, last: list.last } : undefined;
}
