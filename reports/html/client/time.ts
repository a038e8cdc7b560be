// The axis that all of a page's charts over time share.
import {
  isPeriod,
  PERIODS,
  type Period,
  periodAfter,
  periodOf,
  periodsOver,
  suitedPeriod,
  type Timed,
  UNDATED,
} from '../../../analyzer/periods.ts';
import { groupBy, memoised } from '../../../lib/text/lists.ts';
import type { Divider } from './charts/rates.ts';
import { type Choice, picker } from './controls.ts';

export interface TimeAxis {
  period: Period;
  /** Every period of the page's range, whichever tool is picked: one that fell silent ends in a gap. */
  names: string[];
  labels: string[];
  divider: Divider | undefined;
}

const dateOf = (name: string, parts: Intl.DateTimeFormatOptions) =>
  new Date(name).toLocaleDateString('en-GB', { timeZone: 'UTC', month: 'short', ...parts });

export const dayWords = (time: string): string => dateOf(time, { day: 'numeric', year: 'numeric' });

/** How the address names a period. */
export const whenOf = ({ period }: TimeAxis, name: string): string => `${period} ${name}`;

export function periodWords(when: string): string {
  const [period, name = ''] = when.split(' ');
  if (name === UNDATED) return 'no date';
  if (period === 'month') return dateOf(name, { year: 'numeric' });
  return period === 'week' ? `week of ${dayWords(name)}` : dayWords(name);
}

export function within<T extends Partial<Timed>>(when: string, things: T[]): T[] {
  const [period = '', name] = when.split(' ');
  if (!when) return things;
  return isPeriod(period) ? things.filter(({ time = null }) => periodOf(time, period) === name) : [];
}

export const spread = <T extends Timed>({ period }: TimeAxis, things: T[]): Map<string, T[]> =>
  groupBy(things, ({ time }) => periodOf(time, period));

function dividerAt(time: string, period: Period, names: string[]): Divider | undefined {
  const name = periodOf(time, period);
  const [start, end] = [Date.parse(name), Date.parse(periodAfter(name, period))];
  const at = names.indexOf(name) - 0.5 + (Date.parse(time) - start) / (end - start);
  return names.includes(name) ? { at, label: `split at ${dayWords(time)}` } : undefined;
}

/** The axis for each choice of period. `asked` is the period of `--by`. */
export function timeAxes(things: Timed[], asked?: Period, splitAt?: string): (by: string) => TimeAxis {
  return memoised((by) => {
    const period = isPeriod(by) ? by : (asked ?? suitedPeriod(things));
    const names = periodsOver(things, period);
    const isOneYear = names[0]?.slice(0, 4) === names.at(-1)?.slice(0, 4);
    const parts: Intl.DateTimeFormatOptions = {
      day: period === 'month' ? undefined : 'numeric',
      year: period === 'month' || !isOneYear ? 'numeric' : undefined,
    };
    const format = new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', month: 'short', ...parts });
    const labels = names.map((name) => format.format(Date.parse(name)));
    return { period, names, labels, divider: splitAt ? dividerAt(splitAt, period, names) : undefined };
  });
}

export const periodPicker = (usual: TimeAxis): HTMLElement =>
  picker(
    'By',
    'by',
    PERIODS.map((period): Choice => [period, period]),
    usual.period,
  );
