import { maskedStart } from '../../text/mask.ts';
import { printable, withoutColour } from '../../text/printable.ts';
import { LIMITS } from '../limits.ts';
import { withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { FORMS, type FormName } from './forms.ts';
import { namesCommand } from './hints.ts';
import type { List } from './list.ts';
import { ANY_MARKER } from './marker.ts';
import type { Spot } from './spot.ts';
import type { Programs } from './vocabulary.ts';

export { compileMarker, MARKER_NEEDLES } from './marker.ts';

export interface FoundLine {
  /** What follows the marker. The items of a list are its lines. */
  text: string;
  /** Found by `--hints`, and not by a marker. */
  hint: boolean;
  form: FormName;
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

const [MARKER, ...HINTS] = FORMS;
const literal = (text: string) => text.replace(/[^\w ]/g, '\\$&');
const HINT_NEEDLE = new RegExp([...new Set(HINTS.flatMap(({ needles }) => needles))].map(literal).join('|'), 'i');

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
  return ANY_MARKER.test(text) || (hints === true && HINT_NEEDLE.test(text));
}

/** The lines in a command's or hook's output, in order. */
export function findLines(output: string, options: FindOptions = {}): FoundLine[] {
  if (!mayHoldLine(output, options)) return [];
  const { markers = [], programs = new Set() } = options;
  const rows = printable(output).split('\n');
  const found: FoundLine[] = [];
  let menuEnd = -2;
  for (let at = 0; at < rows.length; at++) {
    const spot = { rows, at, text: rows[at] ?? '', programs };
    const marked = markedAt(spot, markers, options.onLimit);
    const line = marked ?? (options.hints ? hintAt(spot) : undefined);
    if (!line) continue;
    const menu = found.at(-1);
    if (!marked && menu && menuEnd === at - 1) {
      menu.text = [...new Set([...menu.text.split('\n'), ...line.items])].slice(0, LIMITS.listItems).join('\n');
    } else if (found.length === LIMITS.linesPerOutput) {
      options.onLimit?.(`This output holds more than ${LIMITS.linesPerOutput} lines. The rest are not counted.`);
      break;
    } else
      found.push({
        text: line.items.join('\n'),
        hint: !marked,
        form: line.form,
        around: rowsAround(rows, at, line.last),
      });
    at = line.last;
    menuEnd = marked ? -2 : at;
  }
  return found;
}

type Read = List & { form: FormName };

/** A marker stands at the start of its row, behind its decoration and up to three labels. */
function markedAt(spot: Spot, markers: RegExp[], onLimit: FindOptions['onLimit']): Read | undefined {
  if (markers.length === 0 && !ANY_MARKER.test(spot.text)) return undefined;
  const row = spot.text.slice(0, LIMITS.lineLength);
  // A user's marker may itself be decoration, such as an arrow.
  const starts = [row.trimStart()];
  for (let text: string | undefined = withoutLeading(row); text && starts.length < 5; text = withoutLabel(text)) {
    starts.push(text);
  }
  const spellings = [MARKER.spelled, ...markers];
  const match = starts.flatMap((text) => spellings.map((marker) => marker.exec(text))).find((each) => each?.[0]);
  if (!match) return undefined;
  if (spot.text.length > LIMITS.lineLength) {
    onLimit?.(`A line of more than ${LIMITS.lineLength} characters is not counted. Print a shorter one.`);
    return undefined;
  }
  const list = MARKER.read({ ...spot, text: match.input }, match);
  return list && { ...list, form: MARKER.name };
}

/** The hint that starts at a row, as the items that name a command. */
function hintAt(row: Spot): Read | undefined {
  if (row.text.length > LIMITS.lineLength || !HINT_NEEDLE.test(row.text)) return undefined;
  const plain = withoutTrailing(withoutLeading(row.text));
  for (const text of [plain, withoutLabel(plain) ?? '']) {
    const form = HINTS.find(({ spelled }) => spelled.test(text));
    const match = form?.spelled.exec(text);
    const list = match && form?.read({ ...row, text }, match);
    const items = list?.items.filter((item) => namesCommand(item, row)) ?? [];
    if (form && list && items.length > 0) return { items, last: list.last, form: form.name };
  }
  return undefined;
}
