// Counts side by side, one row for each line or source.
import { clip } from '../../../../lib/text/printable.ts';
import { colour } from '../theme.ts';
import { type Config, chart, type Mark } from './chart.ts';

export interface BarSeries {
  name: string;
  /** The name of a colour in the style sheet. */
  tone: string;
  /** One for each label. */
  bars: ((Mark & { count: number }) | undefined)[];
}

interface Bars {
  name: string;
  labels: string[];
  series: BarSeries[];
  /** A row's bars lie end to end, and not one below the other. */
  isStacked: boolean;
}

const [ROW_HEIGHT, AXIS_AND_LEGEND] = [24, 76];
/** A label takes about a third of the chart's width. */
const PIXELS_FOR_A_LETTER = 17;

export function barChart({ name, labels, series, isStacked: stacked }: Bars): HTMLElement {
  const config = (): Config => ({
    type: 'bar',
    data: {
      labels,
      datasets: series.map(({ name: label, tone, bars }) => ({
        label,
        data: bars.map((bar) => bar?.count ?? null),
        backgroundColor: colour(tone),
        maxBarThickness: 16,
      })),
    },
    options: {
      indexAxis: 'y',
      scales: {
        x: { stacked, beginAtZero: true, ticks: { precision: 0, maxRotation: 0 } },
        y: {
          stacked,
          grid: { display: false },
          ticks: {
            autoSkip: false,
            callback(_, at) {
              return clip(labels[at] ?? '', Math.floor(this.chart.width / PIXELS_FOR_A_LETTER));
            },
          },
        },
      },
    },
  });
  const height = AXIS_AND_LEGEND + labels.length * ROW_HEIGHT * (stacked ? 1 : 1.5);
  return chart({ name, height, config, markAt: (set, at) => series[set]?.bars[at] });
}
