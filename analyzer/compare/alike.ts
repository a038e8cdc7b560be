import { groupBy } from '../../lib/text/lists.ts';
import type { Fraction } from '../analysis.ts';
import { differenceInterval, intervalOf } from '../statistics/interval.ts';
import { rounded, sum } from '../statistics/numbers.ts';
import { isJudged } from '../verdicts.ts';
import type { Alike } from './comparison.ts';
import type { Observed } from './sample.ts';

type Groups = Map<string, Observed[]>;

const isFollowed = ({ showing }: Observed) => showing.verdict === 'followed';

const judgedGroups = (observed: Observed[]): Groups =>
  groupBy(
    observed.filter(({ showing }) => isJudged(showing.verdict)),
    ({ line, setting }) => `${line}\n${setting}`,
  );

/** One side's rate, where each group weighs as much as it holds on the side that has fewer of it. */
function weightedRate(own: Groups, other: Groups) {
  const weighted = [...own].flatMap(([key, group]) => {
    const weight = Math.min(1, (other.get(key)?.length ?? 0) / group.length);
    return weight > 0 ? group.map((observed) => ({ observed, weight })) : [];
  });
  // Showings of unequal weight tell as much as fewer of equal weight (Kish's effective sample size).
  const scale = sum(weighted.map(({ weight }) => weight)) / sum(weighted.map(({ weight }) => weight ** 2));
  const fractionOf = (some: typeof weighted): Fraction => ({
    followed: sum(some.map(({ observed, weight }) => (isFollowed(observed) ? weight * scale : 0))),
    of: sum(some.map(({ weight }) => weight * scale)),
  });
  const sessions = [...groupBy(weighted, ({ observed }) => observed.showing.session).values()].map(fractionOf);
  const whole = fractionOf(weighted);
  const followed = weighted.filter(({ observed }) => isFollowed(observed)).length;
  return {
    counts: { followed, of: weighted.length, sessions: sessions.length },
    rate: whole.followed / whole.of,
    interval: intervalOf(sessions),
  };
}

/** The change in compliance that no change in the mix of lines, projects or models explains. */
export function compareAlike(before: Observed[], after: Observed[]): Alike | null {
  const [old, fresh] = [judgedGroups(before), judgedGroups(after)];
  const [from, to] = [weightedRate(old, fresh), weightedRate(fresh, old)];
  if (from.counts.of === 0) return null;
  const interval =
    from.interval &&
    to.interval &&
    differenceInterval({ ...from.interval, rate: from.rate }, { ...to.interval, rate: to.rate });
  return { before: from.counts, after: to.counts, difference: rounded(to.rate - from.rate), interval };
}
