// How the text of each form of hint is read, once its spelling has matched.
import { LIMITS } from '../read/limits.ts';
import { readAsks } from './asks.ts';
import type { Cursor } from './cursor.ts';
import { isBoxed, unboxed } from './decoration.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import type { Programs } from './vocabulary.ts';

const namesCommand = (text: string, { programs }: Cursor): boolean =>
  readAsks(text, programs).some((ask) => ask.kind === 'run');

/** "go: creating go.mod" is the program speaking. */
const LOGGED = /^[a-z]+: /;

/** The row from the group that matched on, which ends the match. */
const fromGroup = ({ text }: Cursor, match: RegExpExecArray) =>
  text.slice(match.index + match[0].length - (match.slice(1).find(Boolean)?.length ?? 0));

function continued(text: string, { rows, at }: Cursor): List {
  // In a box, and only there, a row in lower case continues the sentence above it.
  const wraps = (row: string) => isBoxed(rows[at] ?? '') && isBoxed(row) && /^\s*[a-z`"']/.test(unboxed(row));
  return unwrapped(text, rows, at, wraps);
}

const below = (cursor: Cursor) => listBelow(cursor.rows, cursor.at, (text) => namesCommand(text, cursor));
const opensWithCommand = (text: string, programs?: Programs) =>
  text.startsWith(readAsks(text, programs)[0]?.text ?? '\n');

/** What follows a label such as `tip:`, or the list below it. */
export function afterLabel(cursor: Cursor, match: RegExpExecArray): List | undefined {
  const label = match[1]?.toLowerCase();
  const rest = cursor.text.slice(match.index + match[0].length);
  if (label === 'hint' && match.index === 0 && rest) return paragraph(cursor, rest);
  // A bare `try:` is Python, and `fix:` also opens commit subjects, which name commands only in passing.
  if (!rest) return label === 'try' ? undefined : below(cursor);
  if (label === 'fix' && !/^[`$]|\brun\b/i.test(rest) && !opensWithCommand(rest)) return undefined;
  return continued(rest, cursor);
}

/** A sentence that ends in its command, or in a colon with the commands below. */
export function withPurpose(cursor: Cursor, match: RegExpExecArray): List | undefined {
  const sentence = fromGroup(cursor, match);
  if (/^(?:run|use|try|execute):/.test(cursor.text)) return undefined;
  if (!sentence.endsWith(':')) return continued(sentence, cursor);
  const list = below(cursor);
  const items = list.items.filter((item) => !LOGGED.test(item) && namesCommand(`run ${item}`, cursor));
  return { items: items.map((item, index) => (index === 0 ? `${sentence} ${item}` : item)), last: list.last };
}

/** "To fix it:", where nothing but a command follows. */
export function afterGoal(cursor: Cursor, match: RegExpExecArray): List | undefined {
  const rest = cursor.text.slice(match.index + match[0].length);
  const first = (rest || below(cursor).items[0] || '').replace(/^[`$] ?/, '');
  return opensWithCommand(first, cursor.programs) ? withPurpose(cursor, match) : undefined;
}

/** The row from its verb on, up to the end of the parentheses that it stands in. */
export function fromVerb(cursor: Cursor, match: RegExpExecArray): List {
  const sentence = fromGroup(cursor, match);
  const closes = sentence.indexOf(')');
  const inParentheses = closes >= 0 && !sentence.slice(0, closes).includes('(');
  return continued(inParentheses ? sentence.slice(0, closes) : sentence, cursor);
}

/** The list under a heading such as "Suggested next steps". */
export function belowHeading(cursor: Cursor): List {
  const { rows, at } = cursor;
  // A row of dashes may underline it.
  const underlined = /^\W*[-=─━═]{3,}\W*$/.test(rows[at + 1] ?? '');
  return below({ ...cursor, at: underlined ? at + 1 : at });
}

const UNKNOWN_WORD = /\b(?:sub-?)?command\b|\b(?:verb|script|task|option|flag|argument)\b/i;

/** "Did you mean", with its suggestions on that row or below. A compiler says the same about a name in the code. */
export function suggestion(cursor: Cursor, match: RegExpExecArray): List | undefined {
  const { rows, at } = cursor;
  const sentence = fromGroup(cursor, match).replace(/\)$/, '');
  const listed = /(?:this|these|is|are|mean)[?:]?$/.test(sentence) ? below(cursor) : { items: [], last: at };
  const items = listed.items.length > 0 ? listed.items.map((item) => `${sentence} ${item}`) : [sentence];
  const aboutCommand = rows.slice(Math.max(0, at - 3), at + 1).some((row) => UNKNOWN_WORD.test(row));
  return { items, last: listed.last, asksForWord: aboutCommand && items.every((item) => suggestedWord(item)) };
}

/** The subcommand that a "Did you mean" suggests, where it gives no more than that. */
export const suggestedWord = (item: string): string | undefined =>
  /(?:meant?|this|these|is|are|exists)[?:]? [`'"]?(?!(?:this|these)\b)([a-z][\w:-]*)[`'"]?\??$/.exec(item)?.[1];

/** git wraps one paragraph over many `hint:` rows. Each sentence, and each indented command, is an item. */
function paragraph({ rows, at }: Cursor, first: string): List {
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
