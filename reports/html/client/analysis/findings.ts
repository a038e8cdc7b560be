import { DEFAULT_MAX_REPEAT } from '../../../../analyzer/findings/faults.ts';
import { plural } from '../../../../lib/text/printable.ts';
import { tellingShowings } from '../../../no-findings.ts';
import type { LineCard } from '../../data.ts';
import { inCode } from '../../summary.ts';
import { type CardView, cardList, findingList, ofTool } from '../cards.ts';
import { type Child, el, folded, note, pagedList, section, sentence } from '../dom.ts';
import { sessionShares, shareOverTime } from '../over-time.ts';
import type { TimeAxis } from '../time.ts';
import { repeatLink } from './figures.ts';
import type { Scope } from './scope.ts';
import { cardRows } from './selection.ts';

/** On each side, the sessions that met the finding, of those in which its program printed any line. */
function history({ id, kind, among }: LineCard, sides: Scope[], axis: TimeAxis): Child {
  if (!kind || axis.names.length < 2) return false;
  const strands = sides.map((scope) => {
    const card = scope.cards.find((each) => each.id === id);
    const { entries = [], noun = '' } = card ? cardRows(card, scope) : {};
    const met = entries.map(({ session = '', time = null }) => ({ session, time }));
    const chances = among ? ofTool(scope.everyShowing, among) : scope.showings;
    return { side: scope.name, shares: sessionShares(axis, met, chances, noun) };
  });
  const target = { open: 'finding', id };
  const whose = among ?? sides[0]?.tool;
  return [
    el('h4', {}, sentence(`Sessions that met it, of those with a line${whose ? ` of ${inCode(whose)}` : ''}`)),
    shareOverTime({ name: 'Met in', unit: 'sessions', axis, strands, target, isSmall: true }),
  ];
}

const NO_FINDING_OF =
  "Boilerplate, conditional advice, a hint at a flag, a common tool's hint and a line that the model never got make no finding by repeating.";

/** Lines with a long run that is no finding, and was never weighed as one. */
function unweighedRepeats({ lines, cards }: Scope) {
  const weighed = new Set(cards.flatMap((card) => (card.kind === 'repeat' ? card.lines : [])));
  return lines.filter(({ id, repeat }) => repeat.longestRun > DEFAULT_MAX_REPEAT && !weighed.has(id));
}

export function findingsSection(
  scope: Scope,
  sides: Scope[],
  axisOf: (by: string) => TimeAxis,
  isGate: boolean,
): Child {
  const view: CardView<LineCard> = {
    from: scope.name,
    behind(card) {
      const { entries, noun } = cardRows(card, scope);
      return entries.length > 0 ? plural(entries.length, noun) : '';
    },
    history: (card, by) => history(card, sides, axisOf(by)),
  };
  if (isGate) return scope.cards.length > 0 && section('What to fix', cardList(scope.cards, view));
  const unweighed = unweighedRepeats(scope);
  const filtered = scope.basis.filtered || scope.tool !== '';
  const basis = { ...scope.basis, ...tellingShowings(scope), filtered, setAside: unweighed.length };
  const repeats = () => [
    note(NO_FINDING_OF),
    pagedList('repeats', unweighed, 10, (line) =>
      el('li', {}, repeatLink(line, scope), sentence(` from ${inCode(line.source)}: ${inCode(line.text)}`)),
    ),
  ];
  const title = `Set aside: the repeats of ${plural(unweighed.length, 'line')} that an agent may pass by`;
  return section(
    'What to fix',
    scope.tool && note(sentence('The tool that is picked counts as your own, as it does under `--source`.')),
    findingList(scope.cards, view, basis),
    unweighed.length > 0 && folded(title, repeats, 'aside'),
  );
}
