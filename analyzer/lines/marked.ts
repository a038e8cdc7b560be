import { LIMITS } from '../read/limits.ts';
import { isAdvice } from './advice.ts';
import { type Ask, readAsks } from './asks.ts';
import type { Cursor } from './cursor.ts';
import { withoutTrailing } from './decoration.ts';
import { lookOf } from './displayed.ts';
import { fieldValue } from './json.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import { MARKER_AFTER_SENTENCE, MARKER_FIELD } from './marker.ts';

/** What follows a marker on its row, or else the list below it. Code and data are none. */
export function afterMarker({ rows, at, text, programs }: Cursor, match: RegExpExecArray): List | undefined {
  const rest = withoutTrailing(text.slice(match[0].length).replace(/^:/, ''));
  const isCommand = (item: string) => readAsks(item, programs)[0]?.text === item.replace(/^`|`$/g, '');
  const line = rest ? unwrapped(rest, rows, at) : listBelow(rows, at, isCommand);
  return line.items.some((item) => isAdvice(item, programs)) ? line : undefined;
}

/** A row of compact JSON may hold a `next` for each of its pages or records. */
const MAX_FIELDS = 20;
const EACH_FIELD = new RegExp(MARKER_FIELD, 'gi');

function namesOwnCommand(item: string, { programs }: Cursor): boolean {
  const isOwn = (ask: Ask) =>
    ask.kind === 'run' && ask.invocation.args.length > 0 && programs.has(ask.invocation.program);
  return readAsks(item, programs).some(isOwn);
}

/** A JSON field such as `nextSteps` is a marker where it names a command of a program that the call ran. */
export function markedField(cursor: Cursor): List | undefined {
  const text = cursor.text.trimStart();
  let tried = 0;
  for (const match of text.matchAll(EACH_FIELD)) {
    const { items: all = [], last = 0 } = fieldValue({ ...cursor, text }, match) ?? {};
    const items = all.filter((item) => readAsks(item, cursor.programs).length > 0);
    if (items.some((item) => namesOwnCommand(item, cursor))) return { items, last };
    if (++tried === MAX_FIELDS) break;
  }
  return undefined;
}

/** So is the marker in "Saved. Next: reel cut", unless the row is somebody else's text. */
export function markedSentence(cursor: Cursor): List | undefined {
  const { text } = cursor;
  const match = text.length <= LIMITS.lineLength && MARKER_AFTER_SENTENCE.exec(text);
  if (!match || lookOf(text)) return undefined;
  const rest = text.slice(match.index);
  const line = afterMarker(
    { ...cursor, text: text[match.index - 1] === '(' ? rest.replace(/\)\W*$/, '') : rest },
    match,
  );
  return line?.items.some((item) => namesOwnCommand(item, cursor)) ? line : undefined;
}
