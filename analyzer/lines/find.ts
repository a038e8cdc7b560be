import { maskedStart } from '../../lib/text/mask.ts';
import { printable, withoutColour } from '../../lib/text/printable.ts';
import { LIMITS } from '../read/limits.ts';
import type { Cursor } from './cursor.ts';
import { withoutLabel, withoutLeading } from './decoration.ts';
import { lookOf } from './displayed.ts';
import { FORMS, type FormName } from './forms.ts';
import { hintAt, type Read } from './hint-at.ts';
import { ownWords } from './json.ts';
import { markedField, markedSentence } from './marked.ts';
import { ANY_MARKER, mayHoldMarker } from './marker.ts';
import { mayHoldHint } from './spellings.ts';
import { Surrounding, type Within } from './surrounding.ts';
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
  /** One of the user's own markers announced it. */
  usersMarker?: true;
  /** A summary of tests follows it, and nothing shows where those tests began. */
  aboveSummary?: true;
  /** What the rows around it are, and what its own row looks like, where that may be somebody else's text. */
  within?: Within;
  look?: string;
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
const MAX_DOUBTFUL = 10;

const isDoubtful = ({ look, within }: FoundLine) =>
  look !== undefined || within === 'diff' || within === 'test' || within === 'record';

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

/** Whatever is spelled as a line in a command's or hook's output, in order, whoever may have written it. */
export function findLines(output: string, options: FindOptions = {}): FoundLine[] {
  if (!mayHoldLine(output, options)) return [];
  const { markers = [], programs = new Set() } = options;
  const rows = rowsOf(output);
  const surrounding = new Surrounding(rows);
  const found: FoundLine[] = [];
  let lastEnd = -2;
  let doubtful = 0;
  for (let at = 0; at < rows.length; at++) {
    const cursor = { rows, at, text: rows[at] ?? '', programs };
    const read = markedAt(cursor, markers, options.onLimit) ?? (options.hints ? hintAt(cursor) : undefined);
    if (!read) continue;
    const line = lineOf(read, cursor, surrounding);
    // A search or a diff can show hundreds, which must not take the room of real ones.
    if (line.hint && isDoubtful(line) && ++doubtful > MAX_DOUBTFUL) continue;
    const menu = found.at(-1);
    if (menu?.hint && line.hint && lastEnd === at - 1 && menu.look === line.look && menu.within === line.within) {
      menu.text = [...new Set([...menu.text.split('\n'), ...read.items])].slice(0, LIMITS.listItems).join('\n');
      menu.conditional &&= line.conditional;
    } else if (found.length === LIMITS.linesPerOutput) {
      options.onLimit?.(`This output holds more than ${LIMITS.linesPerOutput} lines. The rest are not counted.`);
      break;
    } else found.push(line);
    // The rows below a doubtful hint may hold a real one, and no hint hides a marker.
    const holdsMarker = (text: string, nth: number) => markedAt({ rows, at: at + 1 + nth, text, programs }, markers);
    const hidesMarker = line.hint && rows.slice(at + 1, read.last + 1).some(holdsMarker);
    if (!line.look && !hidesMarker) at = read.last;
    lastEnd = at;
  }
  return found;
}

function lookAt(row: string, form: FormName): string | undefined {
  if (form === 'marker') return /^#{1,6} /.test(row) ? 'heading of a document' : undefined;
  return form === 'field' || ownWords(row) !== undefined ? undefined : lookOf(row);
}

function lineOf({ items, last, form, opening = '' }: Read, { rows, at, text }: Cursor, around: Surrounding): FoundLine {
  const hint = form !== 'marker';
  const within = around.at(at, hint ? 'hint' : /^[a-z]+: \S/.test(text) ? 'plain' : 'marker');
  const look = lookAt(text, form);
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
  if (!hint && !mayHoldMarker(text, [])) line.usersMarker = true;
  if (!hint && around.isAboveSummary(at)) line.aboveSummary = true;
  if (within) line.within = within;
  if (look) line.look = look;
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

const markedInRow = (cursor: Cursor) =>
  mayHoldMarker(cursor.text, []) ? (markedField(cursor) ?? markedSentence(cursor)) : undefined;

function markedAt(cursor: Cursor, markers: RegExp[], onLimit?: FindOptions['onLimit']): Read | undefined {
  const match = markerIn(cursor.text, markers);
  if (!match) {
    const inRow = markedInRow(cursor);
    return inRow && { ...inRow, form: MARKER.name };
  }
  if (cursor.text.length > LIMITS.lineLength) {
    onLimit?.(`A line of more than ${LIMITS.lineLength} characters is not counted. Print a shorter one.`);
    return undefined;
  }
  const list = MARKER.read({ ...cursor, text: match.input }, match);
  return list && { ...list, form: MARKER.name };
}
