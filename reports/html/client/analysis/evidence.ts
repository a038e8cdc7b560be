import { fraction } from '../../../../analyzer/figures.ts';
import { tally } from '../../../../analyzer/findings/tally.ts';
import type { Place, Showing } from '../../../../analyzer/showing.ts';
import { append, groupBy } from '../../../../lib/text/lists.ts';
import { plural } from '../../../../lib/text/printable.ts';
import { region } from '../address.ts';
import { explanation } from '../cards.ts';
import { type Choice, controls, picker } from '../controls.ts';
import { type Child, el, pagedList } from '../dom.ts';
import type { Scope } from './scope.ts';
import type { Selection } from './selection.ts';
import { showingEntry } from './showing.ts';
import { verdictsIn } from './verdicts.ts';

const PAGE = 20;

/** Each counted call belongs to the last showing before it. */
function callsByShowing(calls: Place[], showings: Showing[]): Map<Showing | undefined, number[]> {
  const byFile = groupBy(showings, ({ file }) => file);
  const rows = new Map<Showing | undefined, number[]>();
  for (const { file, row } of calls) {
    append(
      rows,
      byFile.get(file)?.findLast((showing) => showing.row <= row),
      row,
    );
  }
  return rows;
}

/** The showings behind a figure, with a filter by verdict. `more` are further controls. */
export function evidenceBody({ showings, card }: Selection, scope: Scope, more: Child): Child {
  const all = tally(showings);
  const calls = card?.calls ?? [];
  const counted = callsByShowing(calls, showings);
  const verdicts = verdictsIn(all).map((verdict): Choice => [verdict, `${verdict} (${all.verdicts[verdict]})`]);
  const summary = [
    calls.length > 0 ? `${plural(calls.length, 'call')}, after ` : '',
    `${plural(all.showings, 'showing')} in ${plural(all.sessions, 'session')}.`,
    all.compliance.of > 0 ? ` Followed: ${fraction(all.compliance)}.` : '',
  ];
  const entries = region(['only'], ({ only }) =>
    pagedList(
      'entries',
      showings.filter(({ verdict }) => !only || verdict === only),
      PAGE,
      (showing) => showingEntry(showing, scope, counted.get(showing) ?? []),
    ),
  );
  return [
    card && explanation(card),
    controls(
      el('p', { class: 'count' }, summary),
      more,
      picker('Show', 'only', [['', `every verdict (${all.showings})`], ...verdicts]),
    ),
    entries,
  ];
}
