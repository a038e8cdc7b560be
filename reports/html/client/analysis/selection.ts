// What each link to evidence opens: exactly the showings that its figure counts.
import { DIMENSIONS, type Dimension } from '../../../../analyzer/analysis.ts';
import { ordinal, placeOf, repeatOf } from '../../../../analyzer/figures.ts';
import { worstRepeat } from '../../../../analyzer/findings/behind.ts';
import { type Offer, offersOf } from '../../../../analyzer/findings/items.ts';
import { speaker } from '../../../../analyzer/findings/names.ts';
import { groupName, numberName } from '../../../../analyzer/findings/tally.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { isJudged } from '../../../../analyzer/verdicts.ts';
import type { LineCard } from '../../data.ts';
import { claimOf } from '../cards.ts';
import { itemId } from './items.ts';
import type { Scope } from './scope.ts';

export interface Selection {
  /** Backticks enclose text from a transcript. */
  title: string;
  showings: Showing[];
  card?: LineCard;
}

type Selector = (scope: Scope, id: string) => Selection | undefined;

/** Of the line that the id names or, with no id, of all lines. */
const ofLines =
  (what: string, keep: (showing: Showing) => boolean): Selector =>
  ({ lines, showings, byLine }, id) => {
    const line = lines.find((each) => each.id === id);
    const title = id ? `${what} of line \`${id}\`${line ? ` from \`${line.source}\`` : ''}` : what;
    return { title, showings: (id ? (byLine.get(id) ?? []) : showings).filter(keep) };
  };

const ofItem =
  (what: string, keep: (offer: Offer) => boolean): Selector =>
  (scope, id) => {
    const offers = offersOf(scope).filter(({ line, ask }) => itemId(line.source, ask) === id);
    const showings = offers.filter(keep).map(({ showing }) => showing);
    return offers[0] && { title: `Where \`${offers[0].ask}\` was ${what}`, showings };
  };

const ofGroup =
  (by: Dimension): Selector =>
  (scope, id) => {
    const showings = scope.showings.filter((showing) => groupName(showing, by) === id);
    return {
      title: by === 'session' && showings[0] ? scope.nameOf(showings[0]) : `Showings with the ${by} \`${id}\``,
      showings,
    };
  };

const SELECTORS: Record<string, Selector> = {
  finding({ cards, everyShowing }, id) {
    const card = cards.find((each) => each.id === id);
    return card && { title: claimOf(card), card, showings: card.showings.flatMap((at) => everyShowing[at] ?? []) };
  },
  repeat({ lines, byLine }, id) {
    const line = lines.find((each) => each.id === id);
    if (!line) return undefined;
    const title = `${speaker(line)} printed the same line ${repeatOf(line.repeat)} times in one session`;
    return { title, showings: worstRepeat(line, byLine.get(id) ?? []) };
  },
  line: ofLines('Showings', () => true),
  judged: ofLines('Judged showings', ({ verdict }) => isJudged(verdict)),
  unjudged: ofLines('Showings that are not judged', ({ verdict }) => !isJudged(verdict)),
  'base-rate': ofLines('The rows behind the base rate', ({ likeWindows }) => likeWindows !== undefined),
  item: ofItem('suggested', () => true),
  used: ofItem('used', ({ used }) => used),
  /** A line that only says "unchanged" belongs to the source that first said it. */
  printer: ({ lines, byLine }, id) => ({
    title: `Showings from \`${id}\``,
    showings: lines.flatMap((line) => (line.source === id && byLine.get(line.id)) || []),
  }),
  number: ({ showings }, id) => ({
    title: `The ${ordinal(id)} showing of a line in its session`,
    showings: showings.filter((showing) => numberName(showing) === id),
  }),
  row: ({ showings }, id) => ({ title: `\`${id}\``, showings: showings.filter((showing) => placeOf(showing) === id) }),
  ...Object.fromEntries(DIMENSIONS.map((by) => [by, ofGroup(by)])),
};

export const select = (scope: Scope, open: string, id: string): Selection | undefined =>
  Object.hasOwn(SELECTORS, open) ? SELECTORS[open]?.(scope, id) : undefined;
