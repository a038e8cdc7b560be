import { type Child, el, paged, unbroken } from './dom.ts';

const PAGE = 25;

/** On a narrow screen each row becomes a block, and each cell carries the name of its column. */
export function table<T>(head: string[], items: readonly T[], cellsOf: (item: T) => Child[], size = PAGE): Child {
  const body = el('tbody');
  const footer = paged(body, items, size, (item) => {
    const [name, ...cells] = cellsOf(item);
    const rest = cells.map((cell, at) => el('td', { 'data-label': head[at + 1] ?? '' }, el('div', {}, cell)));
    return el('tr', {}, el('th', { scope: 'row' }, name), rest);
  });
  const names = head.map((name) => el('th', { scope: 'col' }, unbroken(name)));
  return [el('div', { class: 'scroll' }, el('table', {}, el('thead', {}, el('tr', {}, names)), body)), footer];
}
