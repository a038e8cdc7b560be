import type { Dimension, Group } from '../../../../analyzer/analysis.ts';
import { fraction, ordinal, REPEAT_CAUTION, range, rateOf } from '../../../../analyzer/figures.ts';
import { sessionsIn } from '../../../../analyzer/findings/items.ts';
import { breakdown, byShowingNumber } from '../../../../analyzer/findings/tally.ts';
import { type Child, el, note, panel, section, small } from '../dom.ts';
import { plot, SHARES } from '../plot.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';

const MAX_PLOTTED = 21;

function ratePlot(groups: Group[], labelOf: (group: Group) => Child): HTMLElement {
  const rows = groups.slice(0, MAX_PLOTTED).map((group) => {
    const { compliance, interval } = group;
    return {
      label: labelOf(group),
      value: compliance.of > 0 ? rateOf(compliance) : null,
      interval,
      text: compliance.of > 0 ? fraction(compliance) : small('not rated'),
    };
  });
  return plot('dot', rows, SHARES);
}

function breakdownPanel(scope: Scope, by: Dimension): HTMLElement {
  const groups = breakdown(scope.showings, by);
  const sessions = sessionsIn(scope.showings);
  const nameOf = (name: string) => {
    const showing = by === 'session' && scope.showings.find(({ session }) => session === name);
    return showing ? scope.nameOf(showing) : name;
  };
  const label = ({ name }: Group) => scope.opener({ open: by, id: name }, nameOf(name));
  const figures = table(
    ['Name', 'Showings', 'Per session', 'Followed', '95% interval', 'Base rate'],
    groups,
    (group) => [
      label(group),
      String(group.showings),
      (group.showings / sessions).toFixed(1),
      fraction(group.compliance),
      group.compliance.of > 0 ? range(group.interval) : '-',
      fraction(group.baseRate),
    ],
  );
  const cut =
    groups.length > MAX_PLOTTED &&
    note(`The chart has the first ${MAX_PLOTTED} of ${groups.length}. The table has all.`);
  return panel(el('h3', {}, `By ${by}`), ratePlot(groups, label), cut, figures);
}

export function ratesSection(scope: Scope): HTMLElement {
  const numbers = ratePlot(byShowingNumber(scope.showings), ({ name }) =>
    scope.opener({ open: 'number', id: name }, `${ordinal(name)} showing`),
  );
  const dimensions = [...new Set<Dimension>(['channel', ...scope.breakdowns])];
  return section(
    'Compliance',
    note(
      'The dot is the share of judged showings that were followed. The band is its 95% interval, from five sessions on.',
    ),
    dimensions.map((by) => breakdownPanel(scope, by)),
    panel(el('h3', {}, 'By showing number'), numbers, note(REPEAT_CAUTION)),
  );
}
