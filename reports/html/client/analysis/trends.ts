import { isRepeat, tally } from '../../../../analyzer/findings/tally.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { intervalOf } from '../../../../analyzer/statistics/interval.ts';
import { groupBy } from '../../../../lib/text/lists.ts';
import { type Child, el, pair, panel } from '../dom.ts';
import { overTimeSection, type Share, shareOverTime } from '../over-time.ts';
import { spread, type TimeAxis } from '../time.ts';
import type { Scope } from './scope.ts';
import { comparedShowings } from './selection.ts';

function followedShare(showings: Showing[]): Share {
  const { compliance, interval } = tally(showings);
  return { count: compliance.followed, of: compliance.of, interval };
}

function repeatShare(showings: Showing[]): Share {
  const counts = (some: Showing[]) => ({ followed: some.filter(isRepeat).length, of: some.length });
  const sessions = [...groupBy(showings, ({ session }) => session).values()];
  return { count: counts(showings).followed, of: showings.length, interval: intervalOf(sessions.map(counts)) };
}

const TRENDS = [
  {
    title: 'Showings that were followed',
    name: 'Followed',
    unit: 'judged showings',
    open: 'judged',
    of: followedShare,
  },
  {
    title: 'Showings that repeat the one before',
    name: 'Repeated',
    unit: 'showings',
    open: 'repeats',
    of: repeatShare,
  },
];

/** A comparison draws the showings that its conclusion rests on. */
export function trendsSection(sides: Scope[], axisOf: (by: string) => TimeAxis): Child {
  const isCompared = sides.length > 1;
  const showingsOf = (scope: Scope) => (isCompared ? comparedShowings(scope, '') : scope.showings);
  if (sides.every((scope) => showingsOf(scope).length === 0)) return false;
  return overTimeSection(axisOf, (axis) =>
    pair(
      TRENDS.map(({ title, name, unit, open, of }) => {
        const strands = sides.map((scope) => {
          const shares = [...spread(axis, showingsOf(scope))].map(([period, some]) => [period, of(some)] as const);
          return { side: scope.name, shares: new Map(shares.filter(([, share]) => share.of > 0)) };
        });
        const target = { open, id: isCompared ? 'compared' : '' };
        return panel(el('h3', {}, title), shareOverTime({ name, unit, axis, strands, target }));
      }),
    ),
  );
}
