import { maskedStart } from '../../lib/text/mask.ts';
import { printable, withoutColour } from '../../lib/text/printable.ts';
import { LIMITS } from '../read/limits.ts';
import type { Cursor } from './cursor.ts';
import { withoutLabel, withoutLeading } from './decoration.ts';
import { isKey, Surrounding } from './displayed.ts';
import { FORMS, type FormName } from './forms.ts';
import { hintAt, type Read } from './hint-at.ts';
import { ANY_MARKER, mayHoldMarker } from './marker.ts';
import { mayHoldHint } from './spellings.ts';
import type { Programs } from './vocabulary.ts';
import { FOR_PERSON, firstSentence, isConditional } from './wording.ts';

export { compileMarker } from './marker.ts';

export interface FoundLine {
  /** What follows the marker. The items of a list are its lines. */
  text: string;
  /** Found by `--hints`, and not by a marker. */
  hint: boolean;
  form: FormName;
  /** It holds only in some case, or merely points to more information. */
  conditional: boolean;
  /** It is a hint for the agent to pass on to the person. */
  forPerson?: true;
  /** It stands among the keys of a YAML map or in a Markdown document, so a file may be on display. */
  among?: 'keys' | 'document';
  /** The index of its first row in the output, and how many it takes. */
  offset: number;
  rows: number;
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

const [MARKER] = FORMS;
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
  const text = output.includes('\x1b') ? withoutColour(output) : output;
  // An 8-bit code may not part a marker, since the scan does not see through one.
  const forMarker = output.includes('\x9b') ? withoutColour(output.replaceAll('\x9b', '\0')) : text;
  return mayHoldMarker(forMarker, markers) || (hints === true && mayHoldHint(text));
}

/** The rows of an output, as lines are looked for in them. */
export const rowsOf = (output: string): string[] => printable(output).split('\n');

/** The lines in a command's or hook's output, in order. */
export function findLines(output: string, options: FindOptions = {}): FoundLine[] {
  if (!mayHoldLine(output, options)) return [];
  const { markers = [], programs = new Set() } = options;
  const rows = rowsOf(output);
  const surrounding = new Surrounding(rows);
  const found: FoundLine[] = [];
  let lastEnd = -2;
  for (let at = 0; at < rows.length; at++) {
    const cursor = { rows, at, text: rows[at] ?? '', programs };
    const read = markedAt(cursor, markers, options.onLimit) ?? (options.hints ? hintAt(cursor) : undefined);
    const line = read && lineOf(read, cursor, surrounding);
    if (!read || !line) continue;
    const menu = found.at(-1);
    if (menu?.hint && line.hint && lastEnd === at - 1) {
      menu.text = [...new Set([...menu.text.split('\n'), ...read.items])].slice(0, LIMITS.listItems).join('\n');
      menu.conditional &&= line.conditional;
    } else if (found.length === LIMITS.linesPerOutput) {
      options.onLimit?.(`This output holds more than ${LIMITS.linesPerOutput} lines. The rest are not counted.`);
      break;
    } else found.push(line);
    at = read.last;
    lastEnd = at;
  }
  return found;
}

/** Undefined where the text around it shows that it is only displayed. */
function lineOf({ items, last, form, opening = '' }: Read, { rows, at, text }: Cursor, around: Surrounding) {
  around.moveTo(at);
  const hint = form !== 'marker';
  // A program ends its output in this way, whatever it displayed above. People write "Next steps:".
  const isPlain = !hint && /^[a-z]+: \S/.test(text);
  if (around.inDiff || (around.inRecord && !isPlain)) return undefined;
  const conditional = items.every((item, index) => isConditional(index === 0 ? opening + item : item, hint));
  const line: FoundLine = {
    text: items.join('\n'),
    hint,
    form,
    conditional,
    offset: at,
    rows: last - at + 1,
    around: rowsAround(rows, at, last),
  };
  if (hint && FOR_PERSON.test(firstSentence(opening + line.text))) line.forPerson = true;
  if (!hint && isKey(rows, at)) line.among = 'keys';
  else if (around.inDocument && !isPlain) line.among = 'document';
  return line;
}

/** A marker stands at the start of its row, behind its decoration and up to three labels. */
export function markerIn(whole: string, markers: RegExp[]): RegExpExecArray | undefined {
  if (markers.length === 0 && !ANY_MARKER.test(whole)) return undefined;
  const row = whole.slice(0, LIMITS.lineLength);
  // A user's marker may itself be decoration, such as an arrow.
  const starts = [row.trimStart()];
  for (let text: string | undefined = withoutLeading(row); text && starts.length < 5; text = withoutLabel(text)) {
    starts.push(text);
  }
  const spellings = [MARKER.spelled, ...markers];
  const matches = starts.flatMap((text) => spellings.map((marker) => marker.exec(text)));
  return matches.find((each) => each?.[0]) ?? undefined;
}

function markedAt(cursor: Cursor, markers: RegExp[], onLimit: FindOptions['onLimit']): Read | undefined {
  const match = markerIn(cursor.text, markers);
  if (!match) return undefined;
  if (cursor.text.length > LIMITS.lineLength) {
    onLimit?.(`A line of more than ${LIMITS.lineLength} characters is not counted. Print a shorter one.`);
    return undefined;
  }
  const list = MARKER.read({ ...cursor, text: match.input }, match);
  return list && { ...list, form: MARKER.name };
}
