// A line's id depends on the release, and on which names its side showed to be names. Its text does not.
import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Line } from '../analysis.ts';
import { patternOf } from '../lines/identity.ts';

/** Whether `text` is the template, with some word for each name. A placeholder that the tool printed is no such slot. */
function fits(text: string, template: string): boolean {
  const [words = [], slots = []] = [text, template].map((each) => patternOf(each).split(/[\s`"'=]+/));
  return words.length === slots.length && slots.every((slot, at) => slot === words[at] || slot.startsWith('<name>'));
}

const isSame = (one: Line, other: Line) =>
  fits(one.text, other.template ?? other.text) || fits(other.text, one.template ?? one.text);

/** Only the lines shown most are tried against each other, which keeps this quick. */
const MAX_TRIED = 100;

function strangers(side: Analysis, other: Analysis): Map<string, Line[]> {
  const known = new Set(other.lines.map(({ id }) => id));
  const lines = side.lines.filter(({ id }) => !known.has(id)).sort((a, b) => b.showings - a.showings);
  return groupBy(lines, ({ source }) => source);
}

/** Both sides, with one id for each line that they share. */
export function withSharedIds(before: Analysis, after: Analysis): [Analysis, Analysis] {
  const ids = new Map<string, string>();
  const fresh = strangers(after, before);
  for (const [source, olds] of strangers(before, after)) {
    for (const old of olds.slice(0, MAX_TRIED)) {
      const twins = (fresh.get(source) ?? []).slice(0, MAX_TRIED).filter((line) => isSame(old, line));
      const id = twins[0] && (ids.get(twins[0].id) ?? twins[0].id);
      if (id) for (const line of [old, ...twins]) ids.set(line.id, id);
    }
  }
  const renamed = (side: Analysis): Analysis => ({
    ...side,
    lines: side.lines.map((line) => ({ ...line, id: ids.get(line.id) ?? line.id })),
    showings: side.showings.map((showing) => ({ ...showing, line: ids.get(showing.line) ?? showing.line })),
  });
  return ids.size > 0 ? [renamed(before), renamed(after)] : [before, after];
}
