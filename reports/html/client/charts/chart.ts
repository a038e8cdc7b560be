// What all charts share: they follow the theme, their points open evidence, and each stands over a table of its figures.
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
import { CLOSED, go, type Target } from '../address.ts';
import { el } from '../dom.ts';
import { colour, onThemeChange } from '../theme.ts';

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale);
Chart.register(LineController, LineElement, PointElement, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.family = 'system-ui, sans-serif';
Chart.defaults.plugins.tooltip.displayColors = false;
Object.assign(Chart.defaults.plugins.legend, { position: 'bottom', onClick: () => {} });
Object.assign(Chart.defaults.plugins.legend.labels, { boxWidth: 10, boxHeight: 10 });

/** A point or a bar, as the reader meets it. */
export interface Mark {
  /** Its figure in words. */
  text: string;
  /** Absent where it counts nothing. */
  target?: Target | undefined;
}

export type Config = ChartConfiguration<'bar' | 'line', unknown[]>;

interface Drawing {
  /** For a screen reader, which then reads the table. */
  name: string;
  /** In pixels. */
  height: number;
  /** Is called again for another theme. */
  config(): Config;
  markAt(dataset: number, index: number): Mark | undefined;
}

/** Each canvas holds its chart, so that the browser's console can reach the figures. */
type Canvas = HTMLCanvasElement & { chart?: Pick<Chart, 'destroy'> };

const drawings = new Map<Canvas, Drawing>();

function draw(canvas: Canvas, { config, markAt }: Drawing): void {
  Chart.defaults.color = colour('soft');
  Chart.defaults.borderColor = colour('rule');
  const { options = {}, ...rest } = config();
  const targetOf = (found: { datasetIndex: number; index: number }[]) =>
    found.flatMap(({ datasetIndex, index }) => markAt(datasetIndex, index)?.target ?? [])[0];
  options.onHover = (_, found) => canvas.style.setProperty('cursor', targetOf(found) ? 'pointer' : '');
  options.onClick = (_, found) => {
    const target = targetOf(found);
    if (target) go({ ...CLOSED, ...target });
  };
  options.plugins = {
    ...options.plugins,
    tooltip: {
      filter: ({ datasetIndex, dataIndex }) => markAt(datasetIndex, dataIndex) !== undefined,
      callbacks: { label: ({ datasetIndex, dataIndex }) => markAt(datasetIndex, dataIndex)?.text.split('\n') },
    },
  };
  canvas.chart?.destroy();
  canvas.chart = new Chart(canvas, { ...rest, options });
}

/** Draws the charts that came onto the page, and frees those that left it. */
function sweep(): void {
  for (const [canvas, drawing] of drawings) {
    if (!canvas.isConnected) {
      canvas.chart?.destroy();
      drawings.delete(canvas);
    } else if (!canvas.chart) draw(canvas, drawing);
  }
}

onThemeChange(() => {
  for (const [canvas, drawing] of drawings) draw(canvas, drawing);
});

export function chart(drawing: Drawing): HTMLElement {
  const canvas = el('canvas', { role: 'img', 'aria-label': `Chart: ${drawing.name}. A table has its figures.` });
  drawings.set(canvas, drawing);
  // It needs its width, and so its place on the page.
  queueMicrotask(sweep);
  return el('div', { class: 'chart', style: `height:${drawing.height}px` }, canvas);
}
