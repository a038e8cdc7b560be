// How the text of each form of hint is read, once its spelling has matched.
import { LIMITS } from '../limits.ts';
import { readAsks } from './asks.ts';
import { isBoxed, unboxed } from './decoration.ts';
import { type List, listBelow, unwrapped } from './list.ts';
import type { Spot } from './spot.ts';

export const namesCommand = (text: string, { programs }: Spot): boolean =>
  readAsks(text, programs).some((ask) => ask.kind === 'run');

/** The row from the match's first group on. */
const fromGroup = ({ text }: Spot, match: RegExpExecArray) =>
  text.slice(match.index + match[0].length - (match[1]?.length ?? 0));

function continued(text: string, { rows, at }: Spot): List {
  // In a box, and only there, a row in lower case continues the sentence above it.
  const wraps = (row: string) => isBoxed(rows[at] ?? '') && isBoxed(row) && /^\s*[a-z`"']/.test(unboxed(row));
  return unwrapped(text, rows, at, wraps);
}

const below = (spot: Spot) => listBelow(spot.rows, spot.at, (text) => namesCommand(text, spot));
const opensWithCommand = (text: string) => text.startsWith(readAsks(text)[0]?.text ?? '\n');

/** What follows a label such as `tip:`, or the list below it. */
export function afterLabel(spot: Spot, match: RegExpExecArray): List | undefined {
  const label = match[1]?.toLowerCase();
  const rest = spot.text.slice(match.index + match[0].length);
  if (label === 'hint' && match.index === 0 && rest) return paragraph(spot, rest);
  // A bare `try:` is Python, and `fix:` also opens commit subjects, which name commands only in passing.
  if (!rest) return label === 'try' ? undefined : below(spot);
  if (label === 'fix' && !/^[`$]|\brun\b/i.test(rest) && !opensWithCommand(rest)) return undefined;
  return continued(rest, spot);
}

/** A sentence that ends in its command, or in a colon with the commands below. */
export function withPurpose(spot: Spot, match: RegExpExecArray): List {
  const sentence = fromGroup(spot, match);
  if (!sentence.endsWith(':')) return continued(sentence, spot);
  const list = below(spot);
  const items = list.items.filter((item) => namesCommand(`run ${item}`, spot));
  return { items: items.map((item, index) => (index === 0 ? `${sentence} ${item}` : item)), last: list.last };
}

/** The row from its verb on, up to the end of the parentheses that it stands in. */
export function fromVerb(spot: Spot, match: RegExpExecArray): List {
  const sentence = fromGroup(spot, match);
  const closes = sentence.indexOf(')');
  const inParentheses = closes >= 0 && !sentence.slice(0, closes).includes('(');
  return continued(inParentheses ? sentence.slice(0, closes) : sentence, spot);
}

/** git wraps one paragraph over many `hint:` rows. Each sentence, and each indented command, is an item. */
function paragraph({ rows, at }: Spot, first: string): List {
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
