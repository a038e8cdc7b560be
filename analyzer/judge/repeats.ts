import { groupBy } from '../../lib/text/lists.ts';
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

/** Another hook of the event ends no run, and neither does a hint end a marker's. */
const speakerOf = ({ lineSource, origin, found }: PlacedShowing) => `${lineSource} ${origin.by} ${found.hint}`;

/** Worst first. */
export const byRepeat = (a: Repeat, b: Repeat): number =>
  b.longestRun - a.longestRun || b.count - a.count || b.stale - a.stale;

/**
 * The repeats of each text in one timeline. `callsOf` gives a verb's calls, so that a call that printed no line
 * counts towards `of` and ends a run.
 */
export function repeatsIn(counted: Counted[], callsOf: (placed: PlacedShowing) => Step[]): TimelineRepeat[] {
  return [...groupBy(counted, ({ placed }) => speakerOf(placed)).values()].flatMap((ofSource) => {
    const turns = turnsOf(ofSource, callsOf);
    const streaks = new Map<number, Streak>();
    for (const [turn, printed] of turns.entries()) {
      for (const each of printed) {
        const streak = streaks.get(each.placed.exact) ?? new Streak(each.placed, turns.length);
        streaks.set(each.placed.exact, streak);
        streak.add(each, turn);
      }
    }
    const repeats = [...streaks.values()].map(({ repeat }) => repeat);
    return [...groupBy(repeats, ({ line }) => line).values()].flatMap((same) => same.sort(byRepeat).slice(0, 1));
  });
}

/** What one source showed in each of its calls or hook runs, in order. */
function turnsOf(ofSource: Counted[], callsOf: (placed: PlacedShowing) => Step[]): Counted[][] {
  const first = ofSource[0]?.placed;
  const printed = groupBy(ofSource, ({ placed }): Step | Origin => placed.step ?? placed.origin);
  const calls = first?.channel === 'verb' ? callsOf(first) : [];
  const rowOf = (turn: Step | Origin) => ('row' in turn ? turn.row : (printed.get(turn)?.[0]?.placed.found.row ?? 0));
  const turns = [...new Set([...calls, ...printed.keys()])].sort((a, b) => rowOf(a) - rowOf(b));
  return turns.map((turn) => printed.get(turn) ?? []);
}

/** Counts the showings of one text as they come. */
class Streak {
  readonly repeat: TimelineRepeat;
  private run = { length: 0, row: 0 };
  private lastTurn = Number.NEGATIVE_INFINITY;
  private doneAt = Number.POSITIVE_INFINITY;

  constructor({ line, found }: PlacedShowing, of: number) {
    this.repeat = { line, row: found.row, count: 0, of, longestRun: 0, stale: 0 };
  }

  add({ placed: { found }, showing, doneAt }: Counted, turn: number): void {
    const { repeat } = this;
    if (this.lastTurn < turn - 1) this.run = { length: 0, row: found.row };
    showing.run = ++this.run.length;
    if (showing.run > repeat.longestRun) [repeat.longestRun, repeat.row] = [showing.run, this.run.row];
    if (this.doneAt < found.at) repeat.stale++;
    repeat.count++;
    this.lastTurn = turn;
    this.doneAt = Math.min(this.doneAt, doneAt ?? this.doneAt);
  }
}
