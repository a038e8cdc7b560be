import type { PageLine } from '../data.ts';
import { button, byId, el, mark, paged } from './dom.ts';
import { type Seen, showingsOf } from './model.ts';

function item({ verdict, place, text, asks, following, why }: Seen): HTMLElement {
  const facts = Object.entries({ Line: text, Asks: asks || 'none', Then: following || 'no command' });
  return el(
    'li',
    {},
    el(
      'p',
      {},
      mark(verdict),
      ' ',
      el('b', {}, verdict),
      ' ',
      ...why.split('`').map((part, at) => (at % 2 === 1 ? el('code', {}, part) : part)),
    ),
    el(
      'dl',
      {},
      ...facts.flatMap(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]),
      el('dt', {}, 'Row'),
      el('dd', {}, place),
    ),
  );
}

/** Opens the rows behind a line, or behind one of its showings. */
export function showEvidence(line: PageLine, only?: Seen): void {
  const dialog = byId<HTMLDialogElement>('evidence');
  const [list, footer] = [el('ol', { class: 'showings' }), el('div')];
  const summary = `Followed ${line.followed}${line.interval ? `, 95% interval: ${line.interval}` : ''}. Base rate ${line.baseRate}. Repeats ${line.repeat}.`;
  dialog.replaceChildren(
    el(
      'header',
      {},
      el('h2', { id: 'evidence-title' }, line.source, ' ', el('small', {}, line.id)),
      button({}, () => dialog.close(), 'Close'),
    ),
    el('p', { class: 'note' }, summary),
    list,
    footer,
    el('p', { class: 'note' }, 'Every action in each window: ', el('code', {}, `nextline explain ${line.id} <paths>`)),
  );
  paged(only ? [only] : (showingsOf.get(line.id) ?? []), 50, list, footer, item);
  dialog.showModal();
}
