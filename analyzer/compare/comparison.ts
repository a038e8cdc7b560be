import type { Fraction, Interval, Repeat } from '../analysis.ts';
import type { Change } from './changes.ts';

export interface Side {
  showings: number;
  sessions: number;
  compliance: Fraction;
  interval: Interval | null;
  /** That of its worst line. */
  repeat: Repeat;
  /** How many of its lines are. */
  unsatisfiable: number;
}

export interface Contrast {
  name: string;
  /** Null where the source printed no line. */
  before: Side | null;
  after: Side | null;
  /** After minus before. Null when a side has no judged showing. */
  difference: number | null;
  /** The 95% interval of the difference, or null when a side has too few sessions to tell. */
  interval: Interval | null;
}

export interface Comparison {
  version: 1;
  verdict: 'better' | 'worse' | 'not enough evidence';
  /** The sentences that the verdict rests on. Backticks in them enclose text from a transcript. */
  reasons: string[];
  overall: Contrast;
  sources: Contrast[];
  changes: Change[];
}
