import type { Line } from '../../../../analyzer/analysis.ts';
import { range, rateOf } from '../../../../analyzer/figures.ts';
import { KINDS } from '../../../../analyzer/findings/kinds.ts';
import type { Verdict } from '../../../../analyzer/verdicts.ts';
import { VERDICT_NAMES } from '../../../../analyzer/verdicts.ts';
import { oneLine, plural } from '../../../../lib/text/printable.ts';
import { region, type View } from '../address.ts';
import { barChart } from '../charts/bars.ts';
import { type Choice, controls, matcher, picker, searchBox } from '../controls.ts';
import { type Child, el, note, panel, section, small, status, tag, unbroken } from '../dom.ts';
import { table } from '../table.ts';
import { legend, verdictBar, verdictsIn } from '../verdicts.ts';
import { baseRateLink, followedLink, repeatLink } from './figures.ts';
import type { Scope } from './scope.ts';

const MAX_PLOTTED = 10;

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
    .filter((line) => matches(`${line.id} ${line.source} ${line.by ?? ''} ${line.text} ${line.template ?? ''}`))
    .filter((line) => (!channel || line.channel === channel) && (!verdict || line.verdicts[verdict as Verdict] > 0))
    .sort(ORDERS.find(([value]) => value === sort)?.[2]);
}

function cellsOf(line: Line, scope: Scope): Child[] {
  const { opener, byLine } = scope;
  const { compliance, repeat, unsatisfiable } = line;
  const id = `line ${line.id}`;
  const labels = [
    line.channel === 'hook' && 'hook',
    line.boilerplate && 'boilerplate',
    line.conditional && 'conditional',
    unsatisfiable && KINDS[unsatisfiable.reason].title.toLowerCase(),
  ];
  const counts = verdictsIn(line).map((only) =>
    opener({ open: 'showings', id, only }, `${line.verdicts[only]} ${only}`),
  );
  const ahead = byLine.get(line.id)?.filter((showing) => showing.ahead).length ?? 0;
  return [
    [
      opener({ open: 'showings', id }, el('b', {}, line.source)),
      labels.map((label) => label && tag(label)),
      el('span', { class: 'text' }, unbroken(line.template ?? line.text)),
    ],
    [
      verdictBar(line),
      el('div', { class: 'counts' }, counts),
      ahead > 0 && small('of the moot, ', opener({ open: 'ahead', id }, `${ahead} ahead`)),
    ],
    compliance.of > 0
      ? [
          followedLink(line, id, scope),
          line.interval && small(`95% interval ${range(line.interval)}`),
          line.baseRate.of > 0 && small('base rate ', baseRateLink(line, id, scope)),
        ]
      : small('not rated'),
    repeat.count > 1
      ? [repeatLink(line, scope), repeat.longestRun > 1 && small(`${repeat.longestRun} in a row`)]
      : small('none'),
  ];
}

/** The first lines of the table below it. */
function verdictChart(lines: Line[], { name: from }: Scope): Child {
  const series = VERDICT_NAMES.map((only) => ({
    name: only,
    tone: only,
    bars: lines.map(({ id, verdicts: { [only]: count } }) =>
      count > 0
        ? { count, text: `${count} ${only}`, target: { open: 'showings', id: `line ${id}`, only, from } }
        : undefined,
    ),
  })).filter(({ bars }) => bars.some(Boolean));
  const labels = lines.map(({ source, template, text }) => `${source}: ${oneLine(template ?? text)}`);
  return lines.length > 0 && barChart({ name: 'Verdicts of each line', labels, series, isStacked: true });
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
      status(
        `${lines.length} of ${plural(scope.lines.length, 'line')}`,
        lines.length > MAX_PLOTTED && `. The chart has the first ${MAX_PLOTTED}, and the table has all.`,
      ),
      verdictChart(lines.slice(0, MAX_PLOTTED), scope),
      table(['Line', 'Verdicts', 'Followed', 'Repeats'], lines, (line) => cellsOf(line, scope), 15),
    ];
  });
  return section(
    'Lines',
    note("A line's lead ask is the first thing that it asks for. Each showing's verdict says what came of that."),
    panel(filters, rows, legend()),
  );
}
