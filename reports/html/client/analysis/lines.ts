import type { Line } from '../../../../analyzer/analysis.ts';
import { fraction, range, rateOf, repeatOf } from '../../../../analyzer/figures.ts';
import { KINDS } from '../../../../analyzer/findings/kinds.ts';
import type { Verdict } from '../../../../analyzer/verdicts.ts';
import { VERDICT_NAMES } from '../../../../analyzer/verdicts.ts';
import { region, type View } from '../address.ts';
import { type Choice, controls, matcher, picker, searchBox } from '../controls.ts';
import { type Child, el, note, panel, section, small, tag } from '../dom.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';
import { legend, verdictBar, verdictsIn } from './verdicts.ts';

type Order = (a: Line, b: Line) => number;

const isAside = ({ boilerplate, conditional }: Line) => Number(boilerplate || conditional === true);

/** A line with no judged showing has no rate, and goes last in both directions. */
const byRate =
  (direction: number): Order =>
  ({ compliance: a }, { compliance: b }) =>
    a.of > 0 && b.of > 0 ? direction * (rateOf(a) - rateOf(b)) || b.of - a.of : b.of - a.of;

const ORDERS: [...Choice, Order][] = [
  ['', 'most shown', (a, b) => isAside(a) - isAside(b) || b.showings - a.showings],
  ['lowest', 'lowest compliance', byRate(1)],
  ['highest', 'highest compliance', byRate(-1)],
  ['repeats', 'longest repeat', (a, b) => b.repeat.longestRun - a.repeat.longestRun],
  ['source', 'source', (a, b) => a.source.localeCompare(b.source)],
];

function chosen(lines: Line[], { q, verdict, channel, sort }: View): Line[] {
  const matches = matcher(q);
  return lines
    .filter((line) => matches(`${line.id} ${line.source} ${line.by ?? ''} ${line.text}`))
    .filter((line) => (!channel || line.channel === channel) && (!verdict || line.verdicts[verdict as Verdict] > 0))
    .sort(ORDERS.find(([value]) => value === sort)?.[2]);
}

function cellsOf(line: Line, { opener }: Scope): Child[] {
  const { id, compliance, repeat, unsatisfiable } = line;
  const labels = [
    line.channel === 'hook' && 'hook',
    line.boilerplate && 'boilerplate',
    line.conditional && 'conditional',
    unsatisfiable && KINDS[unsatisfiable.reason].title.toLowerCase(),
  ];
  const counts = verdictsIn(line).map((only) => opener({ open: 'line', id, only }, `${line.verdicts[only]} ${only}`));
  return [
    [
      opener({ open: 'line', id }, el('b', {}, line.source)),
      labels.map((label) => label && tag(label)),
      el('span', { class: 'text' }, line.text),
    ],
    [verdictBar(line), el('div', { class: 'counts' }, counts)],
    compliance.of > 0
      ? [
          opener({ open: 'judged', id }, fraction(compliance)),
          line.interval && small(`95% interval ${range(line.interval)}`),
          line.baseRate.of > 0 && small(opener({ open: 'base-rate', id }, `base rate ${fraction(line.baseRate)}`)),
        ]
      : small('not rated'),
    repeat.count > 1
      ? [opener({ open: 'repeat', id }, repeatOf(repeat)), small(`${repeat.longestRun} in a row`)]
      : small('none'),
  ];
}

const anyOf = (names: string[]): Choice[] => [['', 'any'], ...names.map((name): Choice => [name, name])];

export function linesSection(scope: Scope): HTMLElement {
  const filters = controls(
    searchBox('Search lines', 'q', 'words of the text, source or id'),
    picker('Verdict', 'verdict', anyOf(VERDICT_NAMES)),
    picker('Channel', 'channel', anyOf(['verb', 'hook'])),
    picker(
      'Sort by',
      'sort',
      ORDERS.map(([value, label]) => [value, label]),
    ),
  );
  const rows = region(['q', 'verdict', 'channel', 'sort'], (view) => {
    const lines = chosen(scope.lines, view);
    return [
      el('p', { class: 'note', role: 'status' }, `${lines.length} of ${scope.lines.length} lines`),
      table(['Line', 'Verdicts', 'Followed', 'Repeats'], lines, (line) => cellsOf(line, scope), 15),
    ];
  });
  return section(
    'Lines',
    note("A line's lead ask is the first thing that it asks for. Each showing's verdict says what came of that."),
    panel(legend(), filters, rows),
  );
}
