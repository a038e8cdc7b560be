// How many runs a new trial needs, judged from the runs of this one.
import { mean, normalAbove, scatter, sum } from './numbers.ts';
import { type Pair, tossVariance } from './paired.ts';

export const POWER = 0.8;
/** Fewer runs a side than this cannot show even a perfect split. */
const FEWEST = 4;

export interface Sought {
  difference: number;
  /** Of one run about the mean of its task and variant. */
  variance: number;
  tasks: number;
  alpha: number;
}

/**
 * Runs for each task and variant that find a true difference with the chance POWER. The test takes its variance from
 * both sides as one lot, which the difference itself widens.
 */
export function runsToFind({ difference, variance, tasks, alpha }: Sought): number {
  const [bar, margin] = [normalAbove(alpha / 2), normalAbove(1 - POWER)];
  const finds = (runs: number) => {
    const pooled = variance + (difference ** 2 * runs) / (2 * (2 * runs - 1));
    const needed = bar * Math.sqrt(2 * pooled) + margin * Math.sqrt(2 * variance);
    return Math.abs(difference) * Math.sqrt(runs * tasks) >= needed;
  };
  const atLeast = Math.floor((2 * variance * (bar + margin) ** 2) / difference ** 2 / tasks);
  let runs = Math.max(atLeast, Math.ceil(FEWEST / tasks));
  while (!finds(runs)) runs++;
  return runs;
}

/** The variance of a run within its task and variant. Undefined where the runs cannot show it. */
export function varianceOf(pairs: Pair[]): number | undefined {
  const freedom = sum(pairs.map(({ size }) => size - 2));
  if (freedom > 0) return sum(pairs.map((pair) => pair.scatter)) / freedom;
  // With one run a side, only the tasks' differences are left to vary.
  return pairs.length > 1 ? scatter(pairs.map(({ difference }) => difference)) / (pairs.length - 1) / 2 : undefined;
}

/** That of a success at the control's rate and at one `difference` away. It credits nothing to the pairing. */
export function successVariance(control: number[], difference: number): number {
  const from = Math.min(Math.max(mean(control), -difference), 1 - difference);
  return mean([from, from + difference].map(tossVariance));
}
