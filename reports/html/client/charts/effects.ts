// Differences with their intervals, one row each. Worse lies to the left of 0, and better to the right.
import type { Interval } from '../../../../analyzer/analysis.ts';
import { clip } from '../../../../lib/text/printable.ts';
import { colour } from '../theme.ts';
import { type Config, chart, type Mark } from './chart.ts';

export interface EffectRow extends Mark {
  label: string;
  difference: number;
  interval: Interval | null;
  /** The name of a colour in the style sheet. */
  tone: string;
}

const [ROW_HEIGHT, AXIS_HEIGHT] = [30, 36];
const SIDES = ['← worse', '0', 'better →'];

export function effectChart(name: string, rows: EffectRow[], better: 'higher' | 'lower'): HTMLElement {
  const ends = rows.flatMap(({ difference, interval }) => [difference, interval?.low ?? 0, interval?.high ?? 0]);
  const reach = 1.1 * (Math.max(...ends.map(Math.abs)) || 1);
  const gain = (difference: number) => (better === 'higher' ? difference : -difference);
  const config = (): Config => ({
    type: 'bar',
    data: {
      labels: rows.map(({ label }) => clip(label, 16)),
      datasets: [
        {
          type: 'line',
          data: rows.map(({ difference }) => gain(difference)),
          showLine: false,
          pointRadius: 6,
          pointHoverRadius: 8,
          pointBackgroundColor: rows.map(({ tone }) => colour(tone)),
        },
        {
          data: rows.map(({ interval }) => interval && [gain(interval.low), gain(interval.high)]),
          backgroundColor: rows.map(({ tone }) => colour(`${tone}-band`)),
          barThickness: 12,
          borderRadius: 6,
          borderSkipped: false,
        },
      ],
    },
    options: {
      indexAxis: 'y',
      scales: {
        x: {
          min: -reach,
          max: reach,
          afterBuildTicks: (axis) => {
            axis.ticks = [-reach, 0, reach].map((value) => ({ value }));
          },
          ticks: { align: 'inner', autoSkip: false, maxRotation: 0, callback: (_, at) => SIDES[at] },
          grid: { color: ['transparent', colour('soft'), 'transparent'] },
        },
        y: { grid: { display: false }, border: { display: false } },
      },
      plugins: { legend: { display: false } },
    },
  });
  return chart({ name, height: AXIS_HEIGHT + rows.length * ROW_HEIGHT, config, markAt: (_, at) => rows[at] });
}
