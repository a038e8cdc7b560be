import { sum } from '../statistics/numbers.ts';

/** So many of so many. */
export interface Share {
  count: number;
  of: number;
}

const LEVEL = 0.05;
/** 3 of 3 against 0 of 3 is one in twenty exactly, which rounding must not decide. */
const ROUNDING = 1e-9;

function logFactorials(most: number): number[] {
  const logs = [0];
  for (let n = 1; n <= most; n++) logs.push((logs[n - 1] ?? 0) + Math.log(n));
  return logs;
}

/** Whether chance alone would put `high` so far above `low` at most once in twenty times (Fisher's exact test, one-sided). */
export function isClearlyAbove(high: Share, low: Share): boolean {
  const [met, all] = [high.count + low.count, high.of + low.of];
  const logs = logFactorials(all);
  const logWays = (n: number, k: number) => (logs[n] ?? 0) - (logs[k] ?? 0) - (logs[n - k] ?? 0);
  const chanceOf = (count: number) =>
    Math.exp(logWays(high.of, count) + logWays(low.of, met - count) - logWays(all, met));
  const asHigh = Array.from({ length: Math.min(met, high.of) - high.count + 1 }, (_, more) => high.count + more);
  return sum(asHigh.map(chanceOf)) <= LEVEL + ROUNDING;
}
