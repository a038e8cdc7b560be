import type { Fraction, Interval } from '../analysis.ts';
import { rounded } from './numbers.ts';

/** With fewer sessions, their spread cannot be estimated. */
export const MIN_SESSIONS = 5;

const Z = 1.959964;

/** Pseudo-sessions that are all of a piece. With fewer, coverage in simulation falls when sessions are few. */
const DOUBT = 3;

/**
 * A 95% Wilson interval on the effective sample size, which allows for showings of one session being alike.
 * Nothing is drawn at random, so the same counts always give the same interval.
 */
export function intervalOf(sessions: Fraction[]): Interval | null {
  const judged = sessions.filter(({ of }) => of > 0);
  const count = judged.length;
  if (count < MIN_SESSIONS) return null;
  const sum = (value: (session: Fraction) => number) => judged.reduce((total, session) => total + value(session), 0);
  const total = sum(({ of }) => of);
  const rate = sum(({ followed }) => followed) / total;
  // How many sessions of equal size these are worth. It is the sample size if each session is all of a piece.
  const equalSessions = total ** 2 / sum(({ of }) => of ** 2);
  // The jackknife, unlike the usual formula, does not understate the variance when one session is far the largest.
  const variance =
    ((count - 1) / count) * sum(({ followed, of }) => ((rate * total - followed) / (total - of) - rate) ** 2);
  const measuredEffect = Math.max(1, (variance * total) / (rate * (1 - rate)) || 1);
  // Only sessions with the rarer outcome tell how it clusters. While they are few, the worst case gets weight.
  const telling = judged.filter(({ followed, of }) => (rate < 0.5 ? followed > 0 : followed < of)).length;
  const effect = (telling * measuredEffect + (DOUBT * total) / equalSessions) / (telling + DOUBT);
  return wilsonInterval(rate, Math.max(equalSessions, total / effect));
}

/** The interval of a rate from `size` independent observations. The default `z` gives 95%. */
export function wilsonInterval(rate: number, size: number, z = Z): Interval {
  const centre = (rate + z ** 2 / (2 * size)) / (1 + z ** 2 / size);
  const half = (z * Math.sqrt((rate * (1 - rate)) / size + z ** 2 / (4 * size ** 2))) / (1 + z ** 2 / size);
  return { low: rounded(Math.max(0, centre - half)), high: rounded(Math.min(1, centre + half)) };
}

/** The 95% interval of `after - before`, from the two rates' own intervals (Newcombe's method). */
export function differenceInterval(before: Interval & { rate: number }, after: Interval & { rate: number }): Interval {
  const difference = after.rate - before.rate;
  return {
    low: rounded(difference - Math.hypot(after.rate - after.low, before.high - before.rate)),
    high: rounded(difference + Math.hypot(after.high - after.rate, before.rate - before.low)),
  };
}
