import { groupBy } from '../../text/lists.ts';
import type { Repeat, Showing } from '../analysis.ts';
import type { Origin } from '../digest/outputs.ts';
import type { Shown } from './shown.ts';
import type { Step } from './step.ts';

export interface TimelineRepeat extends Repeat {
  line: string;
  /** Where the longest run starts. */
  row: number;
}

interface Counted {
  shown: Shown;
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
export function repeatsIn(counted: Counted[], callsOf: (shown: Shown) => Step[]): TimelineRepeat[] {
  const repeats: TimelineRepeat[] = [];
  for (const ofSource of groupBy(counted, ({ shown }) => shown.lineSource).values()) {
    const printed = groupBy(
      ofSource,
      ({ shown }): Step | Origin => shown.sighting.origin.step ?? shown.sighting.origin,
    );
    const calls = groupBy(
      ofSource[0]?.shown.channel === 'verb' ? callsOf(ofSource[0].shown) : [],
      (step): Step | Origin => step,
    );
    const rowOf = (result: Step | Origin) => ('row' in result ? result.row : (result.sightings[0]?.row ?? 0));
    const results = [...new Set([...calls.keys(), ...printed.keys()])].sort((a, b) => rowOf(a) - rowOf(b));

    const texts = new Map<
      string,
      TimelineRepeat & { run: number; runRow: number; lastResult: number; doneAt: number }
    >();
    let of = 0;
    for (const [index, result] of results.entries()) {
      const here = groupBy(printed.get(result) ?? [], ({ shown }) => shown.text);
      of += Math.max(calls.get(result)?.length ?? 1, ...[...here.values()].map((same) => same.length));
      for (const { shown, showing, doneAt } of printed.get(result) ?? []) {
        const { row, at } = shown.sighting;
        const fresh = {
          line: shown.line,
          row,
          count: 0,
          of: 0,
          longestRun: 0,
          stale: 0,
          run: 0,
          runRow: row,
          lastResult: index,
        };
        const text = texts.get(shown.text) ?? { ...fresh, doneAt: Number.POSITIVE_INFINITY };
        texts.set(shown.text, text);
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
