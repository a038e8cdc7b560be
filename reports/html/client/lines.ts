import { VERDICT_NAMES, VERDICTS } from '../../../analyzer/verdicts.ts';
import type { PageLine } from '../data.ts';
import { button, byId, el, GLYPHS, mark, paged } from './dom.ts';
import { showEvidence } from './evidence.ts';
import { data } from './model.ts';

const COLUMNS: Record<string, (line: PageLine) => number | string> = {
  Line: ({ source, text }) => `${source} ${text}`,
  Showings: ({ showings }) => showings,
  Followed: ({ rate }) => rate,
  Repeats: ({ longestRun }) => longestRun,
};

function verdictBar(line: PageLine): HTMLElement {
  const parts = VERDICT_NAMES.map((verdict, at) => ({ verdict, count: line.verdicts[at] ?? 0 })).filter(
    ({ count }) => count > 0,
  );
  const label = parts.map(({ verdict, count }) => `${count} ${verdict}`).join(', ');
  const segments = parts.map(({ verdict, count }) =>
    el('span', { class: verdict, style: `flex-grow:${count}` }, `${GLYPHS[verdict]} ${count}`),
  );
  return el('div', { class: 'bar', role: 'img', 'aria-label': label, title: label }, ...segments);
}

function row(line: PageLine): HTMLElement {
  const tags = [
    line.channel === 'hook' && 'hook',
    line.boilerplate && 'boilerplate',
    line.unsatisfiable.replaceAll('-', ' '),
  ];
  const name = button(
    { class: 'link' },
    () => showEvidence(line),
    el('b', {}, line.source),
    ...tags.map((tag) => (tag ? el('span', { class: 'tag' }, tag) : false)),
    el('span', { class: 'text' }, line.text),
  );
  return el(
    'tr',
    {},
    el('th', { scope: 'row' }, name),
    el('td', {}, verdictBar(line)),
    el('td', {}, line.followed, el('small', {}, line.interval), el('small', {}, `base rate ${line.baseRate}`)),
    el('td', {}, line.repeat, line.longestRun > 1 && el('small', {}, `${line.longestRun} in a row`)),
  );
}

export function drawLines(): void {
  const [filter, verdict, channel] = [
    byId<HTMLInputElement>('filter'),
    byId<HTMLSelectElement>('verdict'),
    byId<HTMLSelectElement>('channel'),
  ];
  let sort = { column: 'Showings', descending: true };
  const heads = Object.keys(COLUMNS).map((column) => {
    const choose = () => {
      sort = { column, descending: sort.column === column ? !sort.descending : column !== 'Line' };
      update();
    };
    return el('th', { scope: 'col' }, button({ class: 'link' }, choose, column));
  });

  function update(): void {
    const words = filter.value.toLowerCase();
    const key = COLUMNS[sort.column] ?? (() => 0);
    const lines = data.lines
      .filter((line) => `${line.id} ${line.source} ${line.text}`.toLowerCase().includes(words))
      .filter(
        (line) =>
          (!channel.value || line.channel === channel.value) &&
          (!verdict.value || line.verdicts[Number(verdict.value)]),
      )
      .sort(
        (a, b) =>
          Number(a.boilerplate) - Number(b.boilerplate) ||
          (Number(key(a) > key(b)) - Number(key(a) < key(b))) * (sort.descending ? -1 : 1),
      );
    for (const head of heads)
      head.setAttribute(
        'aria-sort',
        head.textContent !== sort.column ? 'none' : sort.descending ? 'descending' : 'ascending',
      );
    byId('matches').textContent = `${lines.length} of ${data.lines.length} lines`;
    paged(lines, 25, byId('line-rows'), byId('line-more'), row);
  }

  byId('legend').append(...VERDICT_NAMES.map((name) => el('li', { title: VERDICTS[name].meaning }, mark(name), name)));
  verdict.append(...VERDICT_NAMES.map((name, at) => el('option', { value: String(at) }, name)));
  byId('line-head').append(...heads);
  for (const control of [filter, verdict, channel]) control.addEventListener('input', update);
  update();
}
