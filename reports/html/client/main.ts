import { drawCharts } from './charts.ts';
import { byId } from './dom.ts';
import { showEvidence } from './evidence.ts';
import { drawLines } from './lines.ts';
import { data } from './model.ts';
import { drawStrips } from './strips.ts';

if (data.lines.length > 0) {
  drawLines();
  drawStrips();
}
drawCharts();

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.addEventListener('change', drawCharts);
byId('theme').addEventListener('click', () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : prefersDark.matches;
  dataset.theme = isDark ? 'light' : 'dark';
  drawCharts();
});

for (const opener of document.querySelectorAll<HTMLElement>('[data-line]')) {
  const line = data.lines.find(({ id }) => id === opener.dataset.line);
  if (line) opener.addEventListener('click', () => showEvidence(line));
}
