// Shares along an axis of periods or showing numbers.
import type { Plugin } from 'chart.js';
import type { Interval } from '../../../../analyzer/analysis.ts';
import { colour } from '../theme.ts';
import { type Config, chart, type Mark } from './chart.ts';

export interface RatePoint extends Mark {
  rate: number;
  interval: Interval | null;
  /** How many observations it rests on. */
  weight: number;
}

export interface RateSeries {
  name: string;
  /** The name of a colour in the style sheet. */
  tone: string;
  /** One for each label. A missing one is a gap. */
  points: (RatePoint | undefined)[];
}

/** An upright rule. `at` counts labels from 0, and may lie between two. */
export interface Divider {
  at: number;
  label: string;
}

interface Rates {
  name: string;
  labels: string[];
  series: RateSeries[];
  divider?: Divider | undefined;
  /** A low chart for a card, whose scale ends a little above its highest point. */
  isSmall?: boolean | undefined;
}

const [LEAST_RADIUS, MOST_RADIUS] = [2.5, 8];
/** Where no point rests on more than this, none gets the full size. */
const FULL_WEIGHT = 20;
const LEGEND_HEIGHT = 44;
const SMALL_SCALES = [10, 20, 50];

const dividing = ({ at, label }: Divider): Plugin => ({
  id: 'divider',
  beforeDatasetsDraw({ ctx, chartArea: { left, width, top, bottom }, data }) {
    const x = left + (width * (at + 0.5)) / (data.labels?.length ?? 1);
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = colour('ink');
    ctx.setLineDash([4, 3]);
    ctx.beginPath();
    ctx.moveTo(x, top - 6);
    ctx.lineTo(x, bottom);
    ctx.stroke();
    ctx.font = '11px system-ui, sans-serif';
    ctx.textAlign = x > left + width / 2 ? 'right' : 'left';
    ctx.fillText(label, x, top - 10);
    ctx.restore();
  },
});

/**
 * A point's area grows with its weight. It is hollow where it has no interval, and else has that as a band. One that
 * opens nothing is grey.
 */
export function rateChart({ name, labels, series, divider, isSmall }: Rates): HTMLElement {
  const heaviest = Math.max(FULL_WEIGHT, ...series.flatMap(({ points }) => points.map((point) => point?.weight ?? 0)));
  const radiusOf = (point?: RatePoint) =>
    Math.max(LEAST_RADIUS, (isSmall ? 0.75 : 1) * MOST_RADIUS * Math.sqrt((point?.weight ?? 0) / heaviest));
  const highest = Math.max(...series.flatMap(({ points }) => points.map((point) => 100 * (point?.rate ?? 0))));
  const max = (isSmall && SMALL_SCALES.find((top) => 1.5 * highest <= top)) || 100;
  const lineOf = ({ name: label, tone, points }: RateSeries) => {
    const [solid, quiet, hollow] = [colour(tone), colour('soft'), colour('panel')];
    const inks = points.map((point) => (point?.target ? solid : quiet));
    return {
      type: 'line' as const,
      label,
      data: points.map((point) => (point ? 100 * point.rate : null)),
      borderColor: solid,
      borderWidth: 1.5,
      pointBorderColor: inks,
      pointBackgroundColor: points.map((point, at) => (point?.interval ? inks[at] : hollow)),
      pointRadius: points.map(radiusOf),
      pointHoverRadius: points.map((point) => radiusOf(point) + 2),
      pointHitRadius: 8,
      backgroundColor: solid,
      clip: false as const,
    };
  };
  const shadesOf = ({ tone, points }: RateSeries) => {
    const [band, quiet] = [colour(`${tone}-band`), colour('wash')];
    return points.map((point) => (point?.target ? band : quiet));
  };
  const bandOf = (each: RateSeries) => ({
    type: 'bar' as const,
    data: each.points.map((point) => (point?.interval ? [100 * point.interval.low, 100 * point.interval.high] : null)),
    backgroundColor: shadesOf(each),
    hoverBackgroundColor: shadesOf(each),
    grouped: false,
    maxBarThickness: 10,
    borderRadius: 5,
    borderSkipped: false as const,
  });
  const config = (): Config => ({
    type: 'line',
    data: { labels, datasets: [...series.map(lineOf), ...series.map(bandOf)] },
    plugins: divider ? [dividing(divider)] : [],
    options: {
      layout: { padding: { top: divider ? 24 : 10 } },
      scales: {
        x: { offset: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16, padding: 8 } },
        y: { min: 0, max, ticks: { stepSize: max / (isSmall ? 2 : 4), callback: (value) => `${value}%` } },
      },
      plugins: {
        legend: { display: series.length > 1, labels: { filter: ({ text }) => text !== undefined } },
      },
    },
  });
  return chart({
    name,
    height: (isSmall ? 120 : 200) + (series.length > 1 ? LEGEND_HEIGHT : 0),
    config,
    // A band stands for its point.
    markAt: (set, at) => series[set % series.length]?.points[at],
  });
}
