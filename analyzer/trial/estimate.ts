import { MIN_SESSIONS } from '../findings/interval.ts';
import { mean, normalAbove, rounded, scatter, studentAbove } from './numbers.ts';
import { ALPHA } from './paired.ts';
import type { Estimate } from './result.ts';

/** Wilson's interval. A run counts as one observation, however many showings it holds. */
function shareInterval(rate: number, runs: number): [number, number] {
  const doubt = normalAbove(ALPHA / 2) ** 2 / runs;
  const half = Math.sqrt(doubt * rate * (1 - rate) + doubt ** 2 / 4);
  return [(rate + doubt / 2 - half) / (1 + doubt), (rate + doubt / 2 + half) / (1 + doubt)];
}

function amountInterval(values: number[]): [number, number] {
  const runs = values.length;
  const half = studentAbove(ALPHA / 2, runs - 1) * Math.sqrt(scatter(values) / (runs - 1) / runs);
  return [Math.max(0, mean(values) - half), mean(values) + half];
}

export function estimateOf(values: number[], share: boolean): Estimate | null {
  if (values.length === 0) return null;
  const found = { mean: rounded(mean(values)), runs: values.length };
  if (!share && values.length < MIN_SESSIONS) return { ...found, interval: null };
  const [low, high] = share ? shareInterval(mean(values), values.length) : amountInterval(values);
  return { ...found, interval: { low: rounded(low), high: rounded(high) } };
}
