import type { Banner, Card } from '../data.ts';
import { opener, type View } from './address.ts';
import { type Child, el, pagedList, sentence, small, tag } from './dom.ts';

const FIRST_CARDS = 6;
const SIGNS = { good: '✓ ', bad: '✕ ', plain: '' };

export const banner = ({ tone, lead, text }: Banner): HTMLElement =>
  el('p', { class: `banner ${tone}` }, SIGNS[tone], lead && [el('b', {}, lead), ' '], sentence(text));

/** The first sentence of a card's message. A full stop in backticks is a transcript's, and ends none. */
export const claimOf = ({ message }: Card): string => /^(?:`[^`]*`|[^`])*?\.(?= )/.exec(message)?.[0] ?? message;

/** The rest of its message, and its fix, with the text at fault between them. */
export function explanation(card: Card, quote = ''): Child {
  const rest = card.message.slice(claimOf(card).length + 1);
  return [
    rest && el('p', { class: 'detail' }, sentence(rest)),
    quote && el('p', { class: 'quote' }, el('span', {}, quote)),
    el('p', {}, el('b', {}, 'Fix: '), sentence(card.fix)),
  ];
}

/** `behind` words the link to a card's rows, and is empty where it has none. */
export function cardList<T extends Card>(cards: T[], behind: (card: T) => string, target: Partial<View> = {}): Child {
  return pagedList('cards', cards, FIRST_CARDS, (card) =>
    el(
      'li',
      { class: 'card' },
      el('p', { class: 'kind' }, tag(card.title), small(card.reach)),
      el('p', { class: 'claim' }, sentence(claimOf(card))),
      explanation(card, card.quote),
      behind(card) && el('p', { class: 'way' }, opener({ ...target, open: 'finding', id: card.id }, behind(card))),
    ),
  );
}

export const ofTool = <T extends Card>(cards: T[], tool: string): T[] =>
  cards.filter(({ tools }) => !tool || tools.includes(tool));

type Stat = [name: string, value: Child, detail: Child];

export const stats = (all: Stat[]): HTMLElement =>
  el(
    'dl',
    { class: 'stats' },
    all.map(([name, value, detail]) => el('div', {}, el('dt', {}, name), el('dd', {}, el('b', {}, value), detail))),
  );
