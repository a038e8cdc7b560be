import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Item, Line } from '../analysis.ts';
import type { Showing } from '../showing.ts';
import { wasDone } from '../verdicts.ts';
import { sessionsIn } from './list.ts';
import { toolOf } from './names.ts';

/** A tool prints menus as a habit where this share of its showings are menus. */
const MENU_SHARE = 0.25;

/** One suggestion in one showing. */
export interface Offer {
  line: Line;
  showing: Showing;
  ask: string;
  text: string;
  used: boolean;
}

function offersIn(line: Line, showing: Showing): Offer[] {
  const alone = line.ask ? [{ ask: line.ask, text: showing.text, used: wasDone(showing.verdict) }] : [];
  // A menu may offer one verb several times, with other arguments. It was then shown once.
  return [...groupBy(showing.items ?? alone, ({ ask }) => ask).values()].flatMap((same) => {
    const item = same.find(({ used }) => used) ?? same[0];
    return item ? { line, showing, ...item } : [];
  });
}

/**
 * The suggestions that reached a model. A tool that prints menus often has only one thing to suggest, so its
 * single hints count too.
 */
export function offersOf({ lines, showings }: Pick<Analysis, 'lines' | 'showings'>): Offer[] {
  const byId = new Map(lines.map((line) => [line.id, line]));
  const printsMenus = (some: Showing[]) => some.filter(({ items }) => items).length >= MENU_SHARE * some.length;
  const withMenus = new Set([...groupBy(showings, toolOf)].flatMap(([tool, some]) => (printsMenus(some) ? tool : [])));
  return showings.flatMap((showing) => {
    const line = byId.get(showing.line);
    if (!line || showing.verdict === 'undelivered') return [];
    const isHint = line.form !== undefined && line.form !== 'marker';
    return showing.items || (isHint && withMenus.has(toolOf(showing))) ? offersIn(line, showing) : [];
  });
}

export { sessionsIn };

/** The offers of each suggestion of each source, those shown most first. */
export const bySuggestion = (offers: Offer[]): Offer[][] =>
  [...groupBy(offers, ({ line, ask }) => `${line.source}\n${ask}`).values()].sort((a, b) => b.length - a.length);

/** A call that lists five issues, each with its own menu, shows a suggestion five times. */
export const timesShown = (same: Offer[]): number => same.reduce((sum, { showing }) => sum + (showing.copies ?? 1), 0);

export function itemOf(same: Offer[]): Item {
  const { line, ask, text } = same[0] as Offer;
  const used = same.filter((offer) => offer.used).length;
  const sessions = sessionsIn(same.map(({ showing }) => showing));
  return { source: line.source, ask, text, shown: timesShown(same), used, sessions };
}

export const itemsOf = (analysis: Pick<Analysis, 'lines' | 'showings'>): Item[] =>
  bySuggestion(offersOf(analysis)).map(itemOf);
