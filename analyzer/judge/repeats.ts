import { groupBy } from '../../text/lists.ts';
import type { Repeat } from '../analysis.ts';
import type { Origin, Step } from '../digest/digest.ts';
import type { Showing } from '../showing.ts';
import type { PlacedShowing } from './placed.ts';

export interface TimelineRepeat extends Repeat {
  line: string;
  /** Where the longest run starts. */
  row: number;
}

interface Counted {
  placed: PlacedShowing;
  /** Is given its place in its run. */
  showing: Pick<Showing, 'run'>;
  /** The index of the step that did its ask, if one did. */
  doneAt: number | undefined;
}

/** Worst first. */
export const byRepeat = (a: Repeat, b: Repeat): number =>
  b.longestRun - a.longestRun || b.count - a.count || b.stale - a.stale;

/**
 * The repeats of each text in one timeline. `callsOf` gives a verb's calls, so that a call that printed no line
 * counts towards `of` and ends a run.
 */
export function repeatsIn(counted: Counted[], callsOf: (placed: PlacedShowing) => Step[]): TimelineRepeat[] {
  const repeats: TimelineRepeat[] = [];
  for (const ofSource of groupBy(counted, ({ placed }) => placed.lineSource).values()) {
    const printed = groupBy(ofSource, ({ placed }): Step | Origin => placed.step ?? placed.origin);
    const calls = groupBy(
      ofSource[0]?.placed.channel === 'verb' ? callsOf(ofSource[0].placed) : [],
      (step): Step | Origin => step,
    );
    const rowOf = (result: Step | Origin) =>
      'row' in result ? result.row : (printed.get(result)?.[0]?.placed.found.row ?? 0);
    const results = [...new Set([...calls.keys(), ...printed.keys()])].sort((a, b) => rowOf(a) - rowOf(b));

    const texts = new Map<
      string,
      TimelineRepeat & { run: number; runRow: number; lastResult: number; doneAt: number }
    >();
    const of = results.length;
    for (const [index, result] of results.entries()) {
      for (const { placed, showing, doneAt } of printed.get(result) ?? []) {
        const { row, at } = placed.found;
        const fresh = {
          line: placed.line,
          row,
          count: 0,
          of: 0,
          longestRun: 0,
          stale: 0,
          run: 0,
          runRow: row,
          lastResult: index,
        };
        const text = texts.get(placed.text) ?? { ...fresh, doneAt: Number.POSITIVE_INFINITY };
        texts.set(placed.text, text);
        if (text.lastResult < index - 1) [text.run, text.runRow] = [0, row];
        if (++text.run > text.longestRun) [text.longestRun, text.row] = [text.run, text.runRow];
        if (text.doneAt < at) text.stale++;
        showing.run = text.run;
        text.count++;
        text.lastResult = index;
        text.doneAt = Math.min(text.doneAt, doneAt ?? text.doneAt);
      }
    }
    for (const same of groupBy(texts.values(), ({ line }) => line).values()) {
      const [worst] = same.sort(byRepeat);
      if (worst)
        repeats.push({
          line: worst.line,
          row: worst.row,
          count: worst.count,
          of,
          longestRun: worst.longestRun,
          stale: worst.stale,
        });
    }
  }
  return repeats;
}
