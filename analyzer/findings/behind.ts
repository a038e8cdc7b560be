// The rows behind the figures of one line. `showings` are that line's.
import { groupBy } from '../../lib/text/lists.ts';
import type { Line } from '../analysis.ts';
import type { Place, Showing } from '../showing.ts';

/** Equal for the showings that repeat one another: the same text, to the same agent. */
export const repeatKey = ({ file, session, agent, text }: Showing): string => [file, session, agent, text].join('\n');

/** Those that `repeat.count` counts. */
export function worstRepeat({ evidence: { repeat } }: Line, showings: Showing[]): Showing[] {
  const first = showings.find(({ file, row }) => file === repeat.file && row === repeat.row);
  return first ? showings.filter((showing) => repeatKey(showing) === repeatKey(first)) : [];
}

/** The calls that `unsatisfiable.of` counts. A line that is out of reach has none: its showings are counted. */
export const blamedAt = ({ unsatisfiable, evidence }: Line): Place[] =>
  unsatisfiable?.reason === 'out-of-reach' ? [] : (evidence.unsatisfiable?.places ?? []);

/** The showing in whose window a call lies is the last one before it. */
export function blamedShowings(line: Line, showings: Showing[]): Showing[] {
  if (line.unsatisfiable?.reason === 'out-of-reach') return showings;
  const byFile = groupBy(showings, ({ file }) => file);
  const before = ({ file, row }: Place) => byFile.get(file)?.findLast((showing) => showing.row <= row) ?? [];
  return [...new Set(blamedAt(line).flatMap(before))];
}
