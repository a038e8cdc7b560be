import type { Banner, Card } from '../data.ts';
import { opener, type View } from './address.ts';
import { type Child, el, pagedList, sentence, small, tag } from './dom.ts';

const FIRST_CARDS = 6;
const SIGNS = { good: '✓ ', bad: '✕ ', plain: '' };

export const banner = ({ tone, lead, text }: Banner): HTMLElement =>
  el('p', { class: `banner ${tone}` }, SIGNS[tone], lead && [el('b', {}, lead), ' '], sentence(text));

export const fixOf = ({ fix }: Card): HTMLElement => el('p', {}, el('b', {}, 'Fix: '), sentence(fix));

/** `behind` words the link to a card's rows, and is empty where it has none. */
export function cardList<T extends Card>(cards: T[], behind: (card: T) => string, target: Partial<View> = {}): Child {
  return pagedList('cards', cards, FIRST_CARDS, (card) =>
    el(
      'li',
      { class: 'card' },
      el('p', { class: 'kind' }, tag(card.title), small(card.reach)),
      el('p', { class: 'claim' }, sentence(card.message)),
      card.quote && el('p', { class: 'quote' }, el('span', {}, card.quote)),
      fixOf(card),
      behind(card) && el('p', { class: 'way' }, opener({ ...target, open: 'finding', id: card.id }, behind(card))),
    ),
  );
}

export const ofTool = <T extends Card>(cards: T[], tool: string): T[] =>
  cards.filter(({ tools }) => !tool || tools.includes(tool));

export type Stat = [name: string, value: Child, detail: Child];

export const stats = (all: Stat[]): HTMLElement =>
  el(
    'dl',
    { class: 'stats' },
    all.map(([name, value, detail]) => el('div', {}, el('dt', {}, name), el('dd', {}, el('b', {}, value), detail))),
  );
