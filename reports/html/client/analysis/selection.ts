// What each link to evidence opens: exactly the things that its figure counts.
import { DIMENSIONS, type Dimension } from '../../../../analyzer/analysis.ts';
import { ordinal, placeOf, repeatOf } from '../../../../analyzer/figures.ts';
import { worstRepeat } from '../../../../analyzer/findings/behind.ts';
import { offersOf } from '../../../../analyzer/findings/items.ts';
import { speaker } from '../../../../analyzer/findings/names.ts';
import { groupName, numberName } from '../../../../analyzer/findings/tally.ts';
import { isBinding } from '../../../../analyzer/gate/binding.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { isJudged } from '../../../../analyzer/verdicts.ts';
import { groupBy } from '../../../../lib/text/lists.ts';
import type { LineCard } from '../../data.ts';
import { inCode } from '../../summary.ts';
import { claimOf, explanation } from '../cards.ts';
import { note, sentence } from '../dom.ts';
import type { Entry, Evidence } from '../drawer.ts';
import { runEvidence } from './outcomes.ts';
import type { Scope } from './scope.ts';
import { chanceEntries, leftOutEntry, menuEntry, offerEntry, repeatEntry, showingEntry } from './showing.ts';

type Selector = (scope: Scope, id: string) => Evidence | undefined;

/** Those that a comparison counts: of one source, or with no name of all. */
export const comparedShowings = ({ lines, byLine }: Scope, source: string): Showing[] =>
  lines.flatMap((line) => (isBinding(line) && (!source || line.source === source) && byLine.get(line.id)) || []);

/** Some showings, and the words for them that follow "Showings". */
type Subset = (scope: Scope, name: string) => [words: string, showings: Showing[]];

const ofGroup =
  (by: Dimension): Subset =>
  (scope, name) => {
    const showings = scope.showings.filter((showing) => groupName(showing, by) === name);
    const session = by === 'session' && showings[0] && scope.nameOf(showings[0]).replaceAll('`', "'");
    return [session ? `in ${session}` : `with the ${by} ${inCode(name)}`, showings];
  };

const SUBSETS: Record<string, Subset> = {
  '': ({ showings }) => ['', showings],
  line: ({ byLine }, id) => [`of line ${inCode(id)}`, byLine.get(id) ?? []],
  compared: (scope, source) => [
    source ? `from ${inCode(source)}` : 'that were compared',
    comparedShowings(scope, source),
  ],
  number: ({ showings }, name) => [
    `that were their line's ${ordinal(name)} in a session`,
    showings.filter((showing) => numberName(showing) === name),
  ],
  row: ({ showings }, place) => [`at ${inCode(place)}`, showings.filter((showing) => placeOf(showing) === place)],
  ...Object.fromEntries(DIMENSIONS.map((by) => [by, ofGroup(by)])),
};

/** `id` is the kind of a subset and then its name, such as "line 1fd8dc6a". */
const ofSubset =
  (what: string, evidenceOf: (showings: Showing[], scope: Scope) => Omit<Evidence, 'title'>): Selector =>
  (scope, id) => {
    const [kind = '', ...name] = id.split(' ');
    if (!Object.hasOwn(SUBSETS, kind)) return undefined;
    const [words, showings] = (SUBSETS[kind] as Subset)(scope, name.join(' '));
    return { title: sentence(`${what} ${words}`.trim()), ...evidenceOf(showings, scope) };
  };

const listed = (showings: Showing[], scope: Scope) => ({
  noun: 'showing',
  entries: showings.map((showing) => showingEntry(showing, scope)),
});

const kept = (keep: (showing: Showing) => boolean, share?: string) => (showings: Showing[], scope: Scope) => ({
  ...listed(showings.filter(keep), scope),
  share,
});

export const showingsOf = (card: LineCard, { everyShowing }: Scope): Showing[] =>
  card.showings.flatMap((at) => everyShowing[at] ?? []);

/** One for each call that the card counts, with the last showing before it. */
function callEntries({ calls }: LineCard, showings: Showing[], scope: Scope): Entry[] {
  const byFile = groupBy(showings, ({ file }) => file);
  return calls.flatMap(({ file, row }) => {
    const inFile = byFile.get(file) ?? [];
    const showing = inFile.findLast((each) => each.row <= row) ?? inFile[0];
    return showing ? showingEntry(showing, scope, row) : [];
  });
}

export function cardRows(card: LineCard, scope: Scope): Pick<Evidence, 'noun' | 'entries' | 'share'> {
  const showings = showingsOf(card, scope);
  if (card.calls.length > 0) return { noun: 'call', entries: callEntries(card, showings, scope) };
  if (card.kind === 'unused') return { noun: 'showing', entries: showings.map((each) => menuEntry(each, scope)) };
  return { ...listed(showings, scope), share: card.kind === 'unfollowed' ? 'followed' : undefined };
}

export const itemId = (source: string, ask: string): string => `${source}: ${ask}`;

const ABOUT_CHANCES =
  'A chance is a moment at which the source could have printed the line, and did not. Its window is judged as that of a showing is.';

const SELECTORS: Record<string, Selector> = {
  showings: ofSubset('Showings', listed),
  judged: ofSubset(
    'Judged showings',
    kept(({ verdict }) => isJudged(verdict), 'followed'),
  ),
  unjudged: ofSubset(
    'Showings that are not judged',
    kept(({ verdict }) => !isJudged(verdict)),
  ),
  ahead: ofSubset(
    'The agent was ahead of these showings',
    kept(({ ahead }) => ahead === true),
  ),
  repeats: ofSubset('Repeats among the showings', (showings, scope) => ({
    noun: 'showing',
    share: 'repeated',
    entries: showings.map((showing) => repeatEntry(showing, scope)),
  })),
  'base-rate': ofSubset('The base rate for the showings', (showings, scope) => ({
    noun: 'chance',
    share: 'done',
    intro: note(ABOUT_CHANCES),
    entries: showings.flatMap((showing) => chanceEntries(showing, scope)),
  })),
  finding(scope, id) {
    const card = scope.cards.find((each) => each.id === id);
    return card && { title: sentence(claimOf(card)), intro: explanation(card), ...cardRows(card, scope) };
  },
  repeat(scope, id) {
    const line = scope.lines.find((each) => each.id === id);
    if (!line) return undefined;
    const title = `${speaker(line)} printed the same line ${repeatOf(line.repeat)} times in one session`;
    return { title: sentence(title), ...listed(worstRepeat(line, scope.byLine.get(id) ?? []), scope) };
  },
  item(scope, id) {
    const offers = offersOf(scope).filter(({ line, ask }) => itemId(line.source, ask) === id);
    const entries = offers.map((offer) => offerEntry(offer, scope));
    return {
      title: sentence(`Where ${inCode(offers[0]?.ask ?? '')} was suggested`),
      noun: 'showing',
      share: 'used',
      entries,
    };
  },
  'left-out': ({ leftOut }) => ({
    title: 'Markers that were only displayed',
    noun: 'marker',
    entries: leftOut.map(leftOutEntry),
  }),
  runs: (scope, task) => runEvidence(scope, task, 'runs'),
  graded: (scope, task) => runEvidence(scope, task, 'graded'),
};

export const select = (scope: Scope, open: string, id: string): Evidence | undefined =>
  Object.hasOwn(SELECTORS, open) ? SELECTORS[open]?.(scope, id) : undefined;
