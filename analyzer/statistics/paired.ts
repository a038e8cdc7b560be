// The difference between two sets of runs, where a run is only ever set against runs of its own task.
import { groupBy } from '../../lib/text/lists.ts';
import type { Interval } from '../analysis.ts';
import { edge, mean, rounded, scatter } from './numbers.ts';
import { normalAbove } from './quantiles.ts';

/** The chance of a false alarm that is accepted. */
export const ALPHA = 0.05;

/**
 * Counts move in whole runs, so a share's difference is first made smaller by this part of a run. With none, 4 runs a
 * side give 7% of false alarms, and the usual half a run gives about 2% and misses true effects.
 */
export const CONTINUITY = 0.15;

/** What one run scored. */
export interface Observation {
  task: string;
  value: number;
}

export interface Method {
  /** The values lie between 0 and 1, as success and compliance do. */
  share: boolean;
  alpha?: number;
}

export interface Difference {
  /** After minus before: the mean of the tasks' own differences, in which a task with more runs weighs more. */
  difference: number;
  /** Null when the runs are too few to rule out any difference at all. */
  interval: Interval | null;
  /** Tasks with a run on both sides. The others are left out. */
  tasks: number;
}

/** The runs of one task. */
export interface Pair {
  before: number[];
  after: number[];
  means: [number, number];
  size: number;
  weight: number;
  difference: number;
  /** Of each side about its own mean. */
  scatter: number;
  /** Runs that score between 0 and 1 vary less than tosses of a coin, by just this much. */
  steadiness: number;
}

export const tossVariance = (rate: number): number => rate * (1 - rate);

export function pairsOf(before: Observation[], after: Observation[]): Pair[] {
  const afterByTask = groupBy(after, ({ task }) => task);
  return [...groupBy(before, ({ task }) => task)].flatMap(([task, runs]): Pair | [] => {
    const from = runs.map(({ value }) => value);
    const to = afterByTask.get(task)?.map(({ value }) => value);
    if (!to) return [];
    const size = from.length + to.length;
    return {
      before: from,
      after: to,
      means: [mean(from), mean(to)],
      size,
      weight: (from.length * to.length) / size,
      difference: mean(to) - mean(from),
      scatter: scatter(from) + scatter(to),
      steadiness: mean([...from, ...to].map(tossVariance)),
    };
  });
}

/** The variance of a task's runs taken as one lot, once `shift` is taken off those of the second side. */
const shiftedVariance = (pair: Pair, shift: number) =>
  (pair.scatter + pair.weight * (pair.difference - shift) ** 2) / (pair.size - 1);

/** The control's rate, of the likeliest two that lie `shift` apart. It is a root of Miettinen and Nurminen's cubic. */
function likeliestRate({ before, after, size, means: [from, to] }: Pair, shift: number): number {
  const [runs, hits, allHits] = [before.length, before.length * from, before.length * from + after.length * to];
  const b = ((size + runs) * shift - size - allHits) / (3 * size);
  const c = ((runs * shift - size - 2 * hits) * shift + allHits) / size;
  const d = (hits * shift * (1 - shift)) / size;
  const radius = Math.sqrt(Math.max(0, b ** 2 - c / 3));
  const cosine = Math.min(1, Math.max(-1, (b ** 3 - (b * c) / 2 + d / 2) / radius ** 3 || 0));
  return 2 * radius * Math.cos((Math.PI + Math.acos(cosine)) / 3) - b;
}

/** The variance at those two rates. Without it, 8 of 8 against 8 of 8 would claim that the difference is exactly 0. */
function rateVariance(pair: Pair, shift: number): number {
  const { before, after, size, steadiness } = pair;
  const rate = likeliestRate(pair, shift);
  const tossed = (after.length * tossVariance(rate) + before.length * tossVariance(rate + shift)) / size;
  return ((tossed - steadiness) * size) / (size - 1);
}

/**
 * A score interval: all differences that a test, stratified by task, does not reject. At 0 the test has the variance
 * of shuffling each task's runs between the sides, so for successes it is that of Cochran, Mantel and Haenszel.
 * Null when no task has a run on both sides.
 */
export function pairedDifference(before: Observation[], after: Observation[], method: Method): Difference | null {
  const pairs = pairsOf(before, after);
  if (pairs.length === 0) return null;
  const weighted = (value: (pair: Pair) => number) =>
    pairs.reduce((total, pair) => total + pair.weight * value(pair), 0);
  const weight = weighted(() => 1);
  const difference = weighted((pair) => pair.difference) / weight;
  const z = normalAbove((method.alpha ?? ALPHA) / 2);
  const found = { difference: rounded(difference), tasks: pairs.length };

  // The variance grows with the square of the shift. Where it keeps up with the distance, nothing is ever rejected.
  const room = weight ** 2 - z ** 2 * weighted((pair) => pair.weight / (pair.size - 1));
  if (room <= 0) return { ...found, interval: null };

  const slack = method.share ? CONTINUITY : 0;
  const explains = (shift: number, variance: (pair: Pair, shift: number) => number) =>
    Math.max(0, weight * Math.abs(difference - shift) - slack) ** 2 <=
    z ** 2 * weighted((pair) => variance(pair, shift));
  const fits = (shift: number) => explains(shift, shiftedVariance) || (method.share && explains(shift, rateVariance));
  const bound = (side: number) => {
    if (method.share) return edge(difference, side, fits);
    let reach = 1;
    while (fits(difference + side * reach)) reach *= 2;
    return edge(difference, difference + side * reach, fits);
  };
  return { ...found, interval: { low: rounded(bound(-1)), high: rounded(bound(1)) } };
}
