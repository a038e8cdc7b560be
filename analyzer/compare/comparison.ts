import type { Dimension, Fraction, Interval, Repeat, Tally } from '../analysis.ts';
import type { TrialVerdict } from '../trial/result.ts';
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

/** Compliance where both sides have the same line, project and model, weighted so that their mix is the same. */
export interface Alike {
  /** The judged showings that have a like on the other side, and the sessions that hold them. */
  before: Fraction & { sessions: number };
  after: Fraction & { sessions: number };
  difference: number;
  /** Null when a side has too few sessions to tell. */
  interval: Interval | null;
}

export interface Contrast {
  name: string;
  /** Null where the source printed no line. */
  before: Side | null;
  after: Side | null;
  /** After minus before, whatever the mix. Null when a side has no judged showing. */
  difference: number | null;
  /** The 95% interval of that difference, or null when a side has too few sessions to tell. */
  interval: Interval | null;
  /** What the conclusion rests on. Null when no judged showing has a like on the other side. */
  alike: Alike | null;
}

/** A side is null where it has no showing in the group. */
export interface GroupContrast {
  name: string;
  before: Tally | null;
  after: Tally | null;
}

export const CIRCUMSTANCES = ['project', 'model'] as const;
export type Circumstance = (typeof CIRCUMSTANCES)[number];

/** A line, project or model whose share of the showings changed. */
export interface Shift {
  kind: 'line' | Circumstance;
  name: string;
  /** From 0 to 1. */
  before: number;
  after: number;
}

export interface GradedSide {
  runs: number;
  /** The runs whose outcome is known, and those of them that succeeded. */
  graded: number;
  succeeded: number;
  /** Means for a run, with cached tokens among the input. Null where no transcript records them. */
  inputTokens: number | null;
  outputTokens: number | null;
}

export interface Grades {
  before: GradedSide;
  after: GradedSide;
  /** The change in the rate of success, task by task. Null when no task has a graded run on both sides. */
  success: { tasks: number; difference: number; interval: Interval | null } | null;
  /** Tasks that only one side has graded runs of. */
  unpaired: string[];
  /** The runs of the two sides had another mix of models, so their success is not weighed. */
  modelsDiffer: boolean;
  /** The lost tries of a trial's two variants, where they could explain the change, so that it is not weighed. */
  lostTries?: [number, number];
}

export interface Comparison {
  version: 1;
  /** The conclusion. */
  verdict: TrialVerdict;
  /** The sentences that the conclusion rests on. Backticks in them enclose text from a transcript. */
  reasons: string[];
  overall: Contrast;
  sources: Contrast[];
  /** With the `by` option: the plain figures of each group, such as each model. */
  breakdowns?: Partial<Record<Dimension, GroupContrast[]>>;
  changes: Change[];
  /** The largest first. */
  mix: Shift[];
  /** Absent when the runs have none. */
  outcomes?: Grades;
}
