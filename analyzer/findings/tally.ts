import { groupBy } from '../../lib/text/lists.ts';
import type { Dimension, Fraction, Group, Tally } from '../analysis.ts';
import type { Finding } from '../finding.ts';
import { findingsByPeriod, isPeriod, periodOf } from '../periods.ts';
import type { Showing } from '../showing.ts';
import { intervalOf } from '../statistics/interval.ts';
import { isJudged, VERDICT_NAMES } from '../verdicts.ts';

/** Later showings of a line are counted together. */
const LAST_NUMBER = 20;

export function tally(showings: Showing[]): Tally {
  const verdicts = Object.fromEntries(VERDICT_NAMES.map((verdict) => [verdict, 0])) as Tally['verdicts'];
  const sessions = new Map<string, Fraction>();
  const compliance = { followed: 0, of: 0 };
  const baseRate = { followed: 0, of: 0 };
  for (const { verdict, session, likeWindows } of showings) {
    verdicts[verdict]++;
    const own = sessions.get(session) ?? { followed: 0, of: 0 };
    sessions.set(session, own);
    for (const fraction of isJudged(verdict) ? [own, compliance] : []) {
      fraction.of++;
      if (verdict === 'followed') fraction.followed++;
    }
    baseRate.followed += likeWindows?.followed.length ?? 0;
    baseRate.of += likeWindows ? likeWindows.followed.length + likeWindows.not.length : 0;
  }
  return {
    showings: showings.length,
    sessions: sessions.size,
    verdicts,
    compliance,
    interval: intervalOf([...sessions.values()]),
    baseRate,
  };
}

/** It says the same as the showing before it from its source. */
export const isRepeat = ({ run }: Showing): boolean => run > 1;

export const groupOf = (name: string, showings: Showing[]): Group => ({
  name,
  ...tally(showings),
  repeats: showings.filter(isRepeat).length,
});

export const groupName = (showing: Showing, by: Dimension): string =>
  isPeriod(by) ? periodOf(showing.time, by) : (showing[by] ?? 'unknown');

/** Periods come in their order, and other groups the largest first. */
export function breakdown(showings: Showing[], by: Dimension): Group[] {
  const groups = groupBy(showings, (showing) => groupName(showing, by));
  const named = [...groups].map(([name, some]) => groupOf(name, some));
  return named.sort((a, b) => (isPeriod(by) ? 0 : b.showings - a.showings) || (a.name < b.name ? -1 : 1));
}

/** A period also says which of the findings it met. */
export function breakdownWithFindings(showings: Showing[], by: Dimension, findings: Finding[]): Group[] {
  const groups = breakdown(showings, by);
  if (!isPeriod(by)) return groups;
  const met = new Map(findingsByPeriod(findings, by).map((period) => [period.name, period.findings]));
  return groups.map((group) => ({ ...group, findings: met.get(group.name) ?? [] }));
}

export const numberName = ({ number }: Showing): string =>
  number > LAST_NUMBER ? `${LAST_NUMBER + 1}+` : String(number);

export function byShowingNumber(showings: Showing[]): Group[] {
  const groups = [...groupBy(showings, numberName)].sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
  // Like windows belong to a timeline and not to its first showing, so they say nothing here.
  const baseRate = { followed: 0, of: 0 };
  return groups.map(([name, some]) => ({ ...groupOf(name, some), baseRate }));
}
