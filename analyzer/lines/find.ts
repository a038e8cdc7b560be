import { maskedStart } from '../../text/mask.ts';
import { printable, withoutColour } from '../../text/printable.ts';
import { LIMITS } from '../limits.ts';
import { isAdvice } from './advice.ts';
import { readAsks } from './asks.ts';
import { withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { hintAt, MAY_HOLD_HINT } from './hints.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import type { Programs } from './vocabulary.ts';

export interface FoundLine {
  /** What follows the marker. The items of a list are its lines. */
  text: string;
  /** Found by `--hints`, and not by a marker. */
  hint: boolean;
  /** A few rows of the output on each side of it. */
  around: { before: string; after: string };
}

export interface FindOptions {
  /** Further markers, from `compileMarker`. */
  markers?: RegExp[];
  hints?: boolean;
  /** Programs known to exist, which helps to tell a command from data. */
  programs?: Programs;
  /** Told when a limit made it pass over a line. */
  onLimit?: (message: string) => void;
}

const MARKER = /^next(?: steps?)?(?:\*\*|__)?:(?![:=])(?:\*\*|__)?/i;
const ANY_MARKER = /next(?: steps?)?(?:\*\*|__)?:/i;

export const compileMarker = (source: string): RegExp => new RegExp(`^(?:${source})`, 'i');

/** In lower case. Every text with a marker holds one of them, once its colours are gone. */
export const MARKER_NEEDLES = ['next:', 'next step', 'next**', 'next__'];

const ROWS_AROUND = 4;

function rowsAround(rows: string[], first: number, last: number): FoundLine['around'] {
  const shown = (some: string[]) =>
    some
      .map((row) => maskedStart(row, 200))
      .join('\n')
      .trimEnd();
  return {
    before: shown(rows.slice(Math.max(0, first - ROWS_AROUND), first)),
    after: shown(rows.slice(last + 1, last + 1 + ROWS_AROUND)),
  };
}

/** A quick test that every text holding a line passes. */
export function mayHoldLine(output: string, { markers = [], hints }: FindOptions = {}): boolean {
  if (markers.length > 0) return output !== '';
  const text = output.includes('\x1b') ? withoutColour(output) : output;
  return ANY_MARKER.test(text) || (hints === true && MAY_HOLD_HINT.test(text));
}

/** The lines in a command's or hook's output, in order. */
export function findLines(output: string, options: FindOptions = {}): FoundLine[] {
  if (!mayHoldLine(output, options)) return [];
  const { markers = [], programs = new Set() } = options;
  const rows = printable(output).split('\n');
  const found: FoundLine[] = [];
  let menuEnd = -2;
  for (let at = 0; at < rows.length; at++) {
    const marked = markedAt(rows, at, markers, programs, options.onLimit);
    const line = marked ?? (options.hints ? hintAt(rows, at, programs) : undefined);
    if (!line) continue;
    const menu = found.at(-1);
    if (!marked && menu && menuEnd === at - 1) {
      menu.text = [...new Set([...menu.text.split('\n'), ...line.items])].slice(0, LIMITS.listItems).join('\n');
    } else if (found.length === LIMITS.linesPerOutput) {
      options.onLimit?.(`This output holds more than ${LIMITS.linesPerOutput} lines. The rest are not counted.`);
      break;
    } else found.push({ text: line.items.join('\n'), hint: !marked, around: rowsAround(rows, at, line.last) });
    at = line.last;
    menuEnd = marked ? -2 : at;
  }
  return found;
}

/** What follows a marker at the start of the row, behind its decoration and up to three labels. */
function afterMarker(row: string, markers: RegExp[]): string | undefined {
  // A user's marker may itself be decoration, such as an arrow.
  const starts = [row.trimStart()];
  for (let text: string | undefined = withoutLeading(row); text && starts.length < 5; text = withoutLabel(text)) {
    starts.push(text);
  }
  for (const text of starts) {
    for (const marker of [MARKER, ...markers]) {
      const matched = marker.exec(text)?.[0];
      if (matched) return text.slice(matched.length).replace(marker === MARKER ? /^/ : /^:/, '');
    }
  }
  return undefined;
}

function markedAt(
  rows: string[],
  at: number,
  markers: RegExp[],
  programs: Programs,
  onLimit: FindOptions['onLimit'],
): List | undefined {
  const row = rows[at] ?? '';
  if (markers.length === 0 && !ANY_MARKER.test(row)) return undefined;
  const rest = afterMarker(row.slice(0, LIMITS.lineLength), markers);
  if (rest === undefined) return undefined;
  if (row.length > LIMITS.lineLength) {
    onLimit?.(`A line of more than ${LIMITS.lineLength} characters is not counted. Print a shorter one.`);
    return undefined;
  }
  const text = withoutTrailing(rest);
  const isCommand = (item: string) => readAsks(item, programs)[0]?.text === item.replace(/^`|`$/g, '');
  const line = text ? unwrapped(text, rows, at) : listBelow(rows, at, isCommand);
  return line.items.some((item) => isAdvice(item, programs)) ? line : undefined;
}
