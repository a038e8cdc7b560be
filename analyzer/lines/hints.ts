import { LIMITS } from '../limits.ts';
import { readAsks } from './asks.ts';
import { isBoxed, unboxed, withoutLabel, withoutLeading, withoutTrailing } from './decoration.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import type { Programs } from './vocabulary.ts';

export const MAY_HOLD_HINT = /(?:hint|fix|tip|try|run|\d\]):|(?:run|try) [`'"“‘]/i;

const LABELLED = /(?:^|[.!?] +)(hint|fix|tip|try|help\[\d{1,3}\])\**:\**(?: +|$)/i;
const RUN_QUOTED = /(?:^|[.!?:;] +|\(| [-–—] )((?:please )?(?:(?:re-?)?run|try(?: running)?) [`'"“‘])/i;
const TO_RUN = /(?:^|[.!?] +)(to (?:[^.:]|\.(?=\w)){1,120}?,? (?:please )?(?:run|try|use)(?::(?: +|$)| (?=[`'"])))/i;

/** The hint that starts in `rows[at]`, as the items that name a command. */
export function hintAt(rows: string[], at: number, programs: Programs): List | undefined {
  const row = rows[at] ?? '';
  if (row.length > LIMITS.lineLength || !MAY_HOLD_HINT.test(row)) return undefined;
  const plain = withoutTrailing(withoutLeading(row));
  const namesCommand = (text: string) => readAsks(text, programs).some((ask) => ask.kind === 'run');
  for (const text of [plain, withoutLabel(plain) ?? '']) {
    const hint = read(text, rows, at, namesCommand);
    const items = hint?.items.filter(namesCommand) ?? [];
    if (hint && items.length > 0) return { items, last: hint.last };
  }
  return undefined;
}

function read(text: string, rows: string[], at: number, namesCommand: (text: string) => boolean): List | undefined {
  // In a box, and only there, a row in lower case continues the sentence above it.
  const wraps = (row: string) => isBoxed(rows[at] ?? '') && isBoxed(row) && /^\s*[a-z`"']/.test(unboxed(row));
  const labelled = LABELLED.exec(text);
  if (labelled) {
    const label = labelled[1]?.toLowerCase();
    const rest = text.slice(labelled.index + labelled[0].length);
    if (label === 'hint' && labelled.index === 0 && rest) return paragraph(rows, at, rest);
    // A bare `try:` is Python, and `fix:` also opens commit subjects, which name commands only in passing.
    if (!rest) return label === 'try' ? undefined : listBelow(rows, at, namesCommand);
    if (label === 'fix' && !/^[`$]|\brun\b/i.test(rest) && !opensWithCommand(rest)) return undefined;
    return unwrapped(rest, rows, at, wraps);
  }
  const purpose = TO_RUN.exec(text);
  if (purpose) {
    const sentence = text.slice(purpose.index + purpose[0].length - (purpose[1]?.length ?? 0));
    if (!sentence.endsWith(':')) return unwrapped(sentence, rows, at, wraps);
    const below = listBelow(rows, at, namesCommand);
    const items = below.items.filter((item) => namesCommand(`run ${item}`));
    return { items: items.map((item, index) => (index === 0 ? `${sentence} ${item}` : item)), last: below.last };
  }
  const run = RUN_QUOTED.exec(text);
  if (!run) return undefined;
  const sentence = text.slice(run.index + run[0].length - (run[1]?.length ?? 0));
  const closes = sentence.indexOf(')');
  const inParentheses = closes >= 0 && !sentence.slice(0, closes).includes('(');
  return unwrapped(inParentheses ? sentence.slice(0, closes) : sentence, rows, at, wraps);
}

const opensWithCommand = (text: string) => text.startsWith(readAsks(text)[0]?.text ?? '\n');

/** git wraps one paragraph over many `hint:` rows. Each sentence, and each indented command, is an item. */
function paragraph(rows: string[], at: number, first: string): List {
  let whole = first;
  let last = at;
  for (; last < at + LIMITS.listItems; last++) {
    const next = /^\s*hint:(.*)$/i.exec((rows[last + 1] ?? '').slice(0, LIMITS.lineLength))?.[1];
    if (next === undefined) break;
    const startsItem = /^(?:\s{2}| ?\t|\s*$| (?:run|try) )/i.test(next);
    whole += `${startsItem ? '\n' : ' '}${next.trim()}`;
  }
  const items = whole.split(/\n|(?<=[.!?]) (?=[A-Z])/).map((item) => item.trim().slice(0, LIMITS.lineLength));
  return { items, last };
}
