// How many runs a new trial needs, judged from the runs of this one.
import { wilsonInterval } from '../statistics/interval.ts';
import { mean, scatter, sum } from '../statistics/numbers.ts';
import { CONTINUITY, type Pair, tossVariance } from '../statistics/paired.ts';
import { chiSquaredAbove, normalAbove } from '../statistics/quantiles.ts';

export const POWER = 0.8;
/**
 * A few runs give only a rough idea of how runs vary, and too low an idea costs more power than too high a one gains.
 * So the plan takes a bound that the true variance stays under with this chance.
 */
const CAUTION = 0.8;
/** Fewer runs a side than this cannot show even a perfect split. */
const FEWEST = 4;

export interface Sought {
  difference: number;
  /** Of one run about the mean of its task and variant. */
  variance: number;
  share: boolean;
  tasks: number;
  alpha: number;
}

/**
 * Runs for each task and variant that find a true difference with the chance POWER. The test takes its variance from
 * both sides as one lot, which the difference itself widens.
 */
export function runsToFind({ difference, variance, share, tasks, alpha }: Sought): number {
  const [bar, margin] = [normalAbove(alpha / 2), normalAbove(1 - POWER)];
  const finds = (runs: number) => {
    const pooled = variance + (difference ** 2 * runs) / (2 * (2 * runs - 1));
    const needed = bar * Math.sqrt(2 * pooled) + margin * Math.sqrt(2 * variance);
    const slack = share ? (2 * CONTINUITY) / (runs * tasks) : 0;
    return (Math.abs(difference) - slack) * Math.sqrt(runs * tasks) >= needed;
  };
  const atLeast = Math.floor((2 * variance * (bar + margin) ** 2) / difference ** 2 / tasks);
  let runs = Math.max(atLeast, Math.ceil(FEWEST / tasks));
  while (!finds(runs)) runs++;
  return runs;
}

/** A bound on the variance of a run within its task and variant. Undefined where the runs cannot show it. */
export function varianceOf(pairs: Pair[]): number | undefined {
  const within = sum(pairs.map(({ size }) => size - 2));
  // With one run a side, only the tasks' differences are left to vary.
  const [freedom, squares] =
    within > 0
      ? [within, sum(pairs.map((pair) => pair.scatter))]
      : [pairs.length - 1, scatter(pairs.map(({ difference }) => difference)) / 2];
  return freedom > 0 ? squares / chiSquaredAbove(CAUTION, freedom) : undefined;
}

/**
 * A bound on that of a success at the control's rate and at one `difference` away. The rate is moved, as far as the
 * control's runs leave it in doubt, to where the two vary most. It credits nothing to the pairing.
 */
export function successVariance(control: number[], difference: number): number {
  const { low, high } = wilsonInterval(mean(control), control.length, normalAbove(1 - CAUTION));
  const within = (rate: number, least: number, most: number) => Math.min(Math.max(rate, least), most);
  const from = within(within((1 - difference) / 2, low, high), -difference, 1 - difference);
  return mean([from, from + difference].map(tossVariance));
}
