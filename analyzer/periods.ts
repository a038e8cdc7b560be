// Figures over time, for the page, the terminal and the JSON alike. All periods are in UTC.
import { groupBy } from '../lib/text/lists.ts';

export const PERIODS = ['day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

export const isPeriod = (name: string): name is Period => PERIODS.includes(name as Period);

/** The name of the period of all that has no time. It sorts last. */
export const UNDATED = 'unknown';

const DAY = 86_400_000;
/** The longest ranges, in days, that are still drawn by day and by week. */
const [MOST_DAYS, MOST_DAYS_IN_WEEKS] = [35, 280];
/** A wrong clock can put one row centuries from the rest. */
const LONGEST_GAP = 366;

export interface Timed {
  time: string | null;
}

/** `2026-03-04` for a day, the date of its Monday for a week, and `2026-03` for a month. */
export function periodOf(time: string | null, period: Period): string {
  const date = new Date(time ?? '');
  if (Number.isNaN(date.getTime())) return UNDATED;
  const sinceMonday = (date.getUTCDay() + 6) % 7;
  if (period === 'week') date.setUTCDate(date.getUTCDate() - sinceMonday);
  return date.toISOString().slice(0, period === 'month' ? 7 : 10);
}

/** The periods that hold something, the earliest first. */
export const byPeriod = <T extends Timed>(things: T[], period: Period): [name: string, some: T[]][] =>
  [...groupBy(things, ({ time }) => periodOf(time, period))].sort(([a], [b]) => (a < b ? -1 : 1));

const datedNames = (things: Timed[], period: Period) =>
  byPeriod(things, period).flatMap(([name]) => (name === UNDATED ? [] : name));

export function periodAfter(name: string, period: Period): string {
  const days = { day: 1, week: 7, month: 31 }[period];
  return periodOf(new Date(Date.parse(name) + days * DAY).toJSON(), period);
}

/** Every period from the first thing to the last, the empty ones too. */
export function periodsOver(things: Timed[], period: Period): string[] {
  const held = datedNames(things, period);
  return held.flatMap((name, at) => {
    const names = [name];
    const end = Date.parse(held[at + 1] ?? name);
    let next = periodAfter(name, period);
    while (Date.parse(next) < end && names.length <= LONGEST_GAP) {
      names.push(next);
      next = periodAfter(next, period);
    }
    return names;
  });
}

/** The finest period in which the whole range makes a chart that can be read. */
export function suitedPeriod(things: Timed[]): Period {
  const days = datedNames(things, 'day');
  const range = (Date.parse(days.at(-1) ?? '') - Date.parse(days[0] ?? '')) / DAY;
  if (range > MOST_DAYS_IN_WEEKS) return 'month';
  return range > MOST_DAYS ? 'week' : 'day';
}

/** How often one finding was met in one period. */
export interface Meetings {
  id: string;
  /** Its rows. */
  count: number;
  sessions: number;
}

interface Followed {
  id: string;
  rows: (Timed & { session: string })[];
}

/** The findings that each period met, in their given order. The earliest period comes first. */
export function findingsByPeriod(findings: Followed[], period: Period): { name: string; findings: Meetings[] }[] {
  const all = findings.flatMap(({ id, rows }) => rows.map(({ time, session }) => ({ id, time, session })));
  return byPeriod(all, period).map(([name, some]) => ({
    name,
    findings: [...groupBy(some, ({ id }) => id)].map(([id, rows]) => ({
      id,
      count: rows.length,
      sessions: new Set(rows.map(({ session }) => session)).size,
    })),
  }));
}
