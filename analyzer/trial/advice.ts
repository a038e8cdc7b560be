import { mean, rounded } from '../statistics/numbers.ts';
import { type Pair, tossVariance } from '../statistics/paired.ts';
import { MEASURES } from './measures.ts';
import { POWER, runsToFind, successVariance, varianceOf } from './power.ts';
import type { Advice, Effect } from './result.ts';

/** Advice is for the difference that was seen, but for no less than 10 points, or a tenth of the mean of an amount. */
const SMALLEST = 0.1;

/** Null where the runs show no spread to plan with. */
export function adviceFor(effect: Effect, pairs: Pair[], tasks: number, alpha: number): Advice | null {
  const control = pairs.flatMap(({ before }) => before);
  const { unit, better } = MEASURES[effect.measure];
  const scale = unit === 'share' ? 1 : mean(pairs.flatMap(({ before, after }) => [...before, ...after]));
  const size = Math.max(Math.abs(effect.difference), SMALLEST * scale);
  const hoped = better === 'higher' && mean(control) + size <= 1 ? 1 : -1;
  const difference = rounded(size * (Math.sign(effect.difference) || hoped));
  const variance = effect.measure === 'success' ? successVariance(control, difference) : varianceOf(pairs);
  if (variance === undefined || difference === 0) return null;
  // Runs that all scored the same say nothing of how a run varies.
  if (variance === 0 && effect.difference === 0) return null;
  const share = unit === 'share';
  const bounded = share ? Math.min(variance, tossVariance(0.5)) : variance;
  return { runs: runsToFind({ difference, variance: bounded, share, tasks, alpha }), difference, power: POWER };
}
