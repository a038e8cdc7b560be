import type { Tokens } from '../../vendors/timeline.ts';
import type { Fraction, Interval } from '../analysis.ts';

export const MEASURE_NAMES = ['success', 'compliance', 'repeats', 'calls', 'tokens', 'time'] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

export type Lean = 'better' | 'worse';
/** Also that of `compare`. */
export type TrialVerdict = Lean | 'not enough evidence';

export interface RunName {
  variant: string;
  task: string;
  /** From 1, within its task and variant. */
  run: number;
}

/** One agent's go at one task. */
export interface TrialRun extends RunName {
  /** Opens from the working directory. */
  transcript: string;
  /** Null when the task has no check. */
  succeeded: boolean | null;
  /** The check's exit code and last rows. Null when the task has none. */
  check: { exit: number; output: string } | null;
  timedOut: boolean;
  showings: number;
  compliance: Fraction;
  /** Showings that say the same as the one before from their source. */
  repeats: number;
  calls: number;
  /** Calls that the agent's permissions did not allow. */
  declined: number;
  tokens: Tokens | null;
  seconds: number;
}

/** A run that says nothing about its task, because its set-up or its agent broke down. */
export interface LostRun extends RunName {
  /** Can hold a program's output. */
  reason: string;
}

/** One lost go at a run, which may have been made again since. */
export interface LostTry extends LostRun {
  tokens: number;
}

/** The mean of a measure over the runs that have it. */
export interface Estimate {
  mean: number;
  runs: number;
  /** 95%. Null with too few runs. */
  interval: Interval | null;
}

/** A variant minus the control in one measure, paired by task. */
export interface Effect {
  measure: MeasureName;
  difference: number;
  /** At the trial's `confidence`. Null with too few runs. */
  interval: Interval | null;
  /** The side of 0 on which the whole interval lies, unless lost tries could explain that. Only the trial's `measure` decides. */
  leans: Lean | null;
}

/** The size of a new trial that would find a true `difference` with the chance `power`. */
export interface Advice {
  /** For each task and variant. */
  runs: number;
  difference: number;
  power: number;
}

export interface VariantResult {
  name: string;
  /** Finished runs. Lost ones are not among them. */
  runs: number;
  /** Null when no run had a check. */
  succeeded: number | null;
  /** Runs that are missing because their last try was lost. */
  lost: number;
  /** Also those of runs that are finished by now. */
  lostTries: number;
  /** Null where no run has the figure. */
  measures: Record<MeasureName, Estimate | null>;
  /** Empty for the control, and without the measures that one side lacks. */
  effects: Effect[];
  /** The conclusion. Null for the control. */
  verdict: TrialVerdict | null;
  /** It is `better` or `worse`, and all runs of this variant and of the control are finished. */
  decisive: boolean;
  /** The sentences that the conclusion rests on, the advice among them. */
  reasons: string[];
  advice: Advice | null;
}

export interface TrialResult {
  version: 1;
  /** The measure that decides the conclusions. */
  measure: MeasureName;
  /** Of each effect's interval: 0.95, or more where several variants share the 5%. */
  confidence: number;
  tasks: string[];
  /** The runs of the whole trial, over all shards. */
  planned: number;
  /** The first is the control. */
  variants: VariantResult[];
  /** What a reader must know before trusting the figures. Backticks enclose a program's output or a command. */
  notes: string[];
  runs: TrialRun[];
  lost: LostRun[];
  lostTries: LostTry[];
}
