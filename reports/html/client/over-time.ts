// One share over time: its chart, and the table of the same figures.
import type { Interval } from '../../../analyzer/analysis.ts';
import { percent, range } from '../../../analyzer/figures.ts';
import { type Timed, UNDATED } from '../../../analyzer/periods.ts';
import { MIN_SESSIONS, wilsonInterval } from '../../../analyzer/statistics/interval.ts';
import { plural } from '../../../lib/text/printable.ts';
import type { SideName } from '../data.ts';
import { opener, region, type Target } from './address.ts';
import { type RatePoint, rateChart } from './charts/rates.ts';
import { controls } from './controls.ts';
import { type Child, folded, note, section, small } from './dom.ts';
import { table } from './table.ts';
import { periodPicker, periodWords, spread, type TimeAxis, whenOf } from './time.ts';

export interface Share {
  count: number;
  of: number;
  interval: Interval | null;
  /** The rows that it opens, where they are not the `of` things themselves. */
  rows?: { count: number; noun: string };
}

/** One side's figures. */
export interface Strand {
  side: SideName | '';
  /** By the name of the period. */
  shares: Map<string, Share>;
}

interface OverTime {
  /** Heads the column of the share. */
  name: string;
  /** What follows "3 of 9". */
  unit: string;
  axis: TimeAxis;
  strands: Strand[];
  /** The evidence over the whole range. */
  target: Target;
  isSmall?: boolean;
}

export const KEY_TO_RATES = `A larger point rests on more, and its band is its 95% interval. A hollow point has under ${MIN_SESSIONS} sessions, too few for one.`;

export const asTable = (draw: () => Child): HTMLElement => folded('As a table', draw);

export function shareOverTime({ name, unit, axis, strands, target, isSmall }: OverTime): Child {
  const targetOf = (from: string, period: string) => ({ ...target, from, when: whenOf(axis, period) });
  const wordsOf = ({ count, of }: Share) => `${count} of ${of} ${unit} (${percent(count / of)})`;
  const pointOf = ({ side, shares }: Strand, period: string): RatePoint | undefined => {
    const share = shares.get(period);
    if (!share) return undefined;
    const text = `${wordsOf(share)}\n95% interval: ${range(share.interval)}`;
    const opens = share.rows?.count === 0 ? undefined : targetOf(side, period);
    return { rate: share.count / share.of, interval: share.interval, weight: share.of, text, target: opens };
  };
  const series = strands.map((strand) => ({
    name: strand.side || name,
    tone: strand.side === 'before' ? 'before' : 'accent',
    points: axis.names.map((period) => pointOf(strand, period)),
  }));
  const rows = strands.flatMap(({ side, shares }) =>
    [...axis.names, UNDATED].flatMap((period) => {
      const share = shares.get(period);
      return share ? { side, period, share } : [];
    }),
  );
  const cellsOf = ({ side, period, share }: (typeof rows)[number]) => {
    const { rows: behind, interval } = share;
    const open = (text: string) => opener(targetOf(side, period), text);
    return [
      [periodWords(whenOf(axis, period)), side && `, ${side}`],
      behind
        ? [wordsOf(share), behind.count > 0 && small(open(plural(behind.count, behind.noun)))]
        : open(wordsOf(share)),
      range(interval),
    ];
  };
  return [
    rateChart({ name: `${name} by ${axis.period}`, labels: axis.labels, series, divider: axis.divider, isSmall }),
    asTable(() => table(['Period', name, '95% interval'], rows, cellsOf)),
  ];
}

export interface Seen extends Timed {
  session: string;
}

/** In each period, the sessions that met something, of those that had the chance. */
export function sessionShares(axis: TimeAxis, met: Seen[], chances: Seen[], noun: string): Strand['shares'] {
  const sessionsIn = (some: Seen[]) => new Set(some.map(({ session }) => session)).size;
  const meetings = spread(axis, met);
  const shares = [...spread(axis, [...chances, ...met])].map(([period, all]): [string, Share] => {
    const rows = meetings.get(period) ?? [];
    const [count, of] = [sessionsIn(rows), sessionsIn(all)];
    const interval = of >= MIN_SESSIONS ? wilsonInterval(count / of, of) : null;
    return [period, { count, of, interval, rows: { count: rows.length, noun } }];
  });
  return new Map(shares);
}

/** With the choice of period. Data of one day has no change over time to show. */
export function overTimeSection(axisOf: (by: string) => TimeAxis, draw: (axis: TimeAxis) => Child): Child {
  const about = note(`${KEY_TO_RATES} A gap has no data. Weeks start on Monday, in UTC.`);
  return (
    axisOf('day').names.length > 1 &&
    section(
      'Over time',
      controls(periodPicker(axisOf('')), about),
      region(['by'], ({ by }) => draw(axisOf(by))),
    )
  );
}
