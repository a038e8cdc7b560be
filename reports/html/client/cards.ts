import { groupBy } from '../../../lib/text/lists.ts';
import { type Basis, noFindings } from '../../no-findings.ts';
import type { Card, OfTools } from '../data.ts';
import { opener, region } from './address.ts';
import { button, type Child, el, folded, note, pagedList, sentence, small, tag, unbroken } from './dom.ts';
import { banner } from './frame.ts';
import { dayWords } from './time.ts';

const FIRST_CARDS = 6;
const COPIED_FOR = 2000;

/** What a kind of page knows of its cards. */
export interface CardView<T extends Card> {
  /** The side that they belong to. */
  from: string;
  /** Such as "6 calls". Empty where a card has no rows. */
  behind(card: T): string;
  history(card: T, by: string): Child;
}

/** The first sentence of a card's message. A full stop in backticks is a transcript's, and ends none. */
export const claimOf = ({ message }: Pick<Card, 'message'>): string =>
  /^(?:`[^`]*`|[^`])*?\.(?= )/.exec(message)?.[0] ?? message;

/** A page that is served without HTTPS has no clipboard. The text is then selected, for the reader's own keys. */
function fixPart(fix: string): HTMLElement {
  const words = el('span', {}, sentence(fix));
  const copy = button('Copy', async () => {
    try {
      await navigator.clipboard.writeText(fix);
      copy.textContent = 'Copied';
    } catch {
      getSelection()?.selectAllChildren(words);
      copy.textContent = 'Selected';
    }
    setTimeout(() => copy.replaceChildren('Copy'), COPIED_FOR);
  });
  copy.ariaLive = 'polite';
  return el('div', { class: 'fix' }, el('p', {}, el('b', {}, 'Fix: '), words), copy);
}

/** The rest of its message, and its fix, with the text at fault between them. */
export function explanation(card: Card, quote = ''): Child {
  const rest = card.message.slice(claimOf(card).length + 1);
  return [
    rest && el('p', { class: 'detail' }, sentence(rest)),
    card.aside && note(`Set aside: ${card.aside}${card.why ? ` (${card.why})` : ''}.`),
    quote && el('p', { class: card.kind ? 'quote' : 'quote full' }, el('span', {}, unbroken(quote))),
    card.fix && fixPart(card.fix),
  ];
}

function whenSeen({ first, last }: Card): string {
  if (!first || !last) return '';
  const [from, to] = [dayWords(first), dayWords(last)];
  return from === to ? `Seen on ${to}` : `First seen ${from}, last seen ${to}`;
}

function cardItem<T extends Card>(card: T, { from, behind, history }: CardView<T>): HTMLElement {
  const { id, kind, title, cost, quote } = card;
  return el(
    'li',
    { class: 'card' },
    el('p', { class: 'kind' }, tag(title), small(cost)),
    el('p', { class: 'claim' }, sentence(claimOf(card))),
    explanation(card, quote),
    el(
      'div',
      { class: 'history' },
      region(['by'], ({ by }) => history(card, by)),
      el(
        'p',
        { class: 'way' },
        behind(card) && opener({ open: 'finding', id, from }, `See the ${behind(card)}`),
        small([whenSeen(card), kind && `id ${id}`].filter(Boolean).join(' · ')),
      ),
    ),
  );
}

export const cardList = <T extends Card>(cards: T[], view: CardView<T>): Child =>
  pagedList('cards', cards, FIRST_CARDS, (card) => cardItem(card, view));

/** The findings, or what their absence rests on, and then what was set aside, by reason. `none` replaces the second. */
export function findingList<T extends Card>(cards: T[], view: CardView<T>, basis: Basis, none?: Child): Child {
  const findings = cards.filter(({ aside }) => !aside);
  const asides = [...groupBy(cards, ({ aside }) => aside)].filter(([aside]) => aside);
  const { isClear, text } = noFindings({ ...basis, setAside: basis.setAside + cards.length });
  return [
    findings.length > 0 ? cardList(findings, view) : (none ?? banner({ tone: isClear ? 'good' : 'plain', text })),
    asides.map(([aside, some]) => folded(`Set aside: ${some.length} ${aside}`, () => cardList(some, view), 'aside')),
  ];
}

export const ofTool = <T extends OfTools>(things: T[], tool: string): T[] =>
  things.filter(({ tools }) => !tool || tools.includes(tool));
