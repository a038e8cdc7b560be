import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { byId } from './dom.ts';
import { data } from './model.ts';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

/** The browser resolves a theme's colour only on an element. */
function colour(name: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function draw(id: string, configuration: ChartConfiguration): void {
  const canvas = byId<HTMLCanvasElement | HTMLElement>(id);
  if (!(canvas instanceof HTMLCanvasElement)) return;
  Chart.getChart(canvas)?.destroy();
  new Chart(canvas, configuration);
}

function numbersChart(): ChartConfiguration {
  const points = data.byNumber;
  const intervals = points.map(
    ({ interval }): [number, number] | null => interval && [interval.low * 100, interval.high * 100],
  );
  const band = {
    type: 'bar' as const,
    label: '95% interval',
    data: intervals,
    backgroundColor: colour('band'),
    maxBarThickness: 14,
    borderRadius: 7,
    borderSkipped: false as const,
  };
  const rates = points.map(({ rate }) => (rate === null ? null : rate * 100));
  const followed = {
    type: 'line' as const,
    label: 'followed',
    data: rates,
    borderColor: colour('accent'),
    backgroundColor: colour('accent'),
    pointRadius: 4,
    clip: false as const,
  };
  const hasBand = intervals.some(Boolean);
  return {
    type: 'bar',
    data: {
      labels: points.map(({ name }) => name),
      datasets: hasBand ? [followed, band] : [{ ...followed, label: 'followed (too few sessions to tell)' }],
    },
    options: {
      scales: {
        y: { min: 0, max: 100, ticks: { stepSize: 25, callback: (value) => `${value}%` } },
        x: { grid: { display: false } },
      },
      plugins: { tooltip: { callbacks: { label: ({ dataIndex }) => points[dataIndex]?.label ?? '' } } },
    },
  };
}

function barChart(labels: string[], datasets: ChartConfiguration<'bar'>['data']['datasets']): ChartConfiguration {
  return {
    type: 'bar',
    data: { labels, datasets: datasets.map((dataset) => ({ maxBarThickness: 26, borderRadius: 3, ...dataset })) },
    options: { indexAxis: 'y', scales: { y: { grid: { display: false } }, x: { ticks: { precision: 0 } } } },
  };
}

export function drawCharts(): void {
  Object.assign(Chart.defaults, {
    color: colour('soft'),
    borderColor: colour('rule'),
    animation: false,
    maintainAspectRatio: false,
  });
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const { channels, compared } = data;
  const solid = { backgroundColor: colour('accent') };
  // Before is hollow and after is solid, so the two differ without colour.
  const hollow = {
    backgroundColor: 'transparent',
    borderColor: colour('soft'),
    borderWidth: 2,
    borderSkipped: false as const,
  };
  draw('chart-numbers', numbersChart());
  draw(
    'chart-channels',
    barChart(
      channels.map(({ name }) => name),
      [{ label: 'showings per session', data: channels.map(({ perSession }) => perSession), ...solid }],
    ),
  );
  draw(
    'chart-compared',
    barChart(
      compared.map(({ name }) => name.slice(0, 24)),
      [
        { label: 'before', data: compared.map(({ before }) => before), ...hollow },
        { label: 'after', data: compared.map(({ after }) => after), ...solid },
      ],
    ),
  );
}
