import type { Interval } from '../analysis.ts';
import type { Lean, MeasureName, TrialRun } from './result.ts';

export interface Measure {
  /** A `share` lies between 0 and 1, and its differences are told in points. */
  unit: 'share' | 'count' | 'seconds';
  better: 'higher' | 'lower';
  /** What a run scored. Null where it has no such figure. */
  of(run: TrialRun): number | null;
}

export const MEASURES: Record<MeasureName, Measure> = {
  success: { unit: 'share', better: 'higher', of: ({ succeeded }) => (succeeded === null ? null : Number(succeeded)) },
  compliance: {
    unit: 'share',
    better: 'higher',
    of: ({ compliance: { followed, of } }) => (of > 0 ? followed / of : null),
  },
  repeats: { unit: 'count', better: 'lower', of: ({ repeats }) => repeats },
  calls: { unit: 'count', better: 'lower', of: ({ calls }) => calls },
  tokens: { unit: 'count', better: 'lower', of: ({ tokens }) => tokens && tokens.input + tokens.output },
  time: { unit: 'seconds', better: 'lower', of: ({ seconds }) => seconds },
};

/** The side of 0 on which the whole interval of a difference lies, if it does. */
export function leanOf(measure: MeasureName, interval: Interval | null): Lean | null {
  if (!interval || (interval.low <= 0 && interval.high >= 0)) return null;
  return (interval.low > 0 ? 'higher' : 'lower') === MEASURES[measure].better ? 'better' : 'worse';
}
