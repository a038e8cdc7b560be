import type { Interval } from '../analysis.ts';
import { MIN_SESSIONS, wilsonInterval } from '../statistics/interval.ts';
import { mean, rounded, scatter } from '../statistics/numbers.ts';
import { ALPHA } from '../statistics/paired.ts';
import { studentAbove } from '../statistics/quantiles.ts';
import type { Estimate } from './result.ts';

function amountInterval(values: number[]): Interval | null {
  const runs = values.length;
  if (runs < MIN_SESSIONS) return null;
  const half = studentAbove(ALPHA / 2, runs - 1) * Math.sqrt(scatter(values) / (runs - 1) / runs);
  return { low: rounded(Math.max(0, mean(values) - half)), high: rounded(mean(values) + half) };
}

/** A run counts as one observation, however many showings it holds. */
export function estimateOf(values: number[], share: boolean): Estimate | null {
  const runs = values.length;
  if (runs === 0) return null;
  const interval = share ? wilsonInterval(mean(values), runs) : amountInterval(values);
  return { mean: rounded(mean(values)), runs, interval };
}
