import type { Change } from '../../../../analyzer/compare/changes.ts';
import type { Comparison, Contrast, Shift } from '../../../../analyzer/compare/comparison.ts';
import { percent, pointRange, points, range, TOO_FEW } from '../../../../analyzer/figures.ts';
import { tally } from '../../../../analyzer/findings/tally.ts';
import { isBinding } from '../../../../analyzer/gate/binding.ts';
import { plural } from '../../../../lib/text/printable.ts';
import { SIDES, type SideName } from '../../data.ts';
import { barChart } from '../charts/bars.ts';
import { type Child, code, el, note, pagedList, pair, panel, section, small, tag } from '../dom.ts';
import { stats } from '../frame.ts';
import { table } from '../table.ts';
import { followedLink, repeatLink, worstOf } from './figures.ts';
import type { Scope } from './scope.ts';
import { comparedShowings } from './selection.ts';

type Sides = Record<SideName, Scope>;

const MAX_PLOTTED = 8;

/** What one side holds of a source or, with no name, of all. */
function partOf(scope: Scope, source: string) {
  const lines = scope.lines.filter((line) => isBinding(line) && (!source || line.source === source));
  const counts = tally(comparedShowings(scope, source));
  const worst = worstOf(lines);
  return {
    counts,
    worst,
    followed: followedLink(counts, `compared ${source}`.trim(), scope),
    repeat: worst ? repeatLink(worst, scope) : '–',
    unsatisfiable: worst ? String(lines.filter((line) => line.unsatisfiable).length) : '–',
  };
}

/** It was worked out over all tools, and so holds only where the picker leaves nothing of the source out. */
function likeForLike(contrast: Contrast, source: string, sides: Sides): [difference: string, interval: string] {
  const isWhole = SIDES.every(
    (side) => comparedShowings(sides[side], source).length === (contrast[side]?.showings ?? 0),
  );
  const { alike } = contrast;
  if (!isWhole) return ['–', 'not worked out for one tool: use --source'];
  if (!alike) return ['–', contrast.difference === null ? '' : 'nothing alike on both sides'];
  return [
    `${points(alike.difference)} points`,
    alike.interval ? `95% interval ${pointRange(alike.interval)}` : TOO_FEW,
  ];
}

function headline(overall: Contrast, sides: Sides): HTMLElement {
  const [before, after] = [partOf(sides.before, ''), partOf(sides.after, '')];
  const sureness = ({ counts }: typeof before) =>
    counts.compliance.of > 0 ? `95% interval: ${range(counts.interval)}` : 'no judged showing';
  return stats([
    ['Followed before', before.followed, sureness(before)],
    ['Followed after', after.followed, sureness(after)],
    ['Change, like for like', ...likeForLike(overall, '', sides)],
    ['Worst repeat', [before.repeat, ' → ', after.repeat], 'before → after'],
  ]);
}

function sourceTable(sources: Contrast[], sides: Sides): Child {
  return table(
    ['Source', 'Repeats', 'Unsatisfiable', 'Followed', 'Like for like'],
    sources,
    (contrast) => {
      const [before, after] = [partOf(sides.before, contrast.name), partOf(sides.after, contrast.name)];
      const both = (key: 'repeat' | 'unsatisfiable' | 'followed') => [before[key], ' → ', after[key]];
      const [difference, interval] = likeForLike(contrast, contrast.name, sides);
      return [contrast.name, both('repeat'), both('unsatisfiable'), both('followed'), [difference, small(interval)]];
    },
    MAX_PLOTTED,
  );
}

/** Absent where no line is said twice. */
function repeatPanel(sources: Contrast[], sides: Sides): Child {
  const countOf = (name: string, side: SideName) => partOf(sides[side], name).worst?.repeat.count ?? 0;
  const repeating = sources
    .map(({ name }) => ({ name, most: Math.max(...SIDES.map((side) => countOf(name, side))) }))
    .filter(({ most }) => most > 1)
    .sort((a, b) => b.most - a.most);
  const labels = repeating.slice(0, MAX_PLOTTED).map(({ name }) => name);
  const series = SIDES.map((side) => ({
    name: side,
    tone: side === 'before' ? 'before' : 'accent',
    bars: labels.map((name) => {
      const { worst } = partOf(sides[side], name);
      if (!worst) return undefined;
      const { count, of, longestRun } = worst.repeat;
      const text = `${count} of ${of} ${side}, ${longestRun} in a row`;
      return { count, text, target: { open: 'repeat', id: worst.id, from: side } };
    }),
  }));
  const name = 'Worst repeat in one session';
  const cut = `The chart has ${labels.length} of the ${plural(repeating.length, 'source')} that repeat. The table has all.`;
  return (
    labels.length > 0 &&
    panel(
      el('h3', {}, name),
      barChart({ name, labels, series, isStacked: false }),
      labels.length < repeating.length && note(cut),
    )
  );
}

function changeItem(change: Change, sides: Sides): HTMLElement {
  const texts = SIDES.map((side) => {
    const line = change[side];
    const isHere = line && sides[side].byLine.has(line.id);
    const name = isHere ? sides[side].opener({ open: 'showings', id: `line ${line.id}` }, side) : side;
    return line && el(side === 'before' ? 'del' : 'ins', {}, name, ' ', line.text);
  });
  return el('li', {}, tag(change.kind), ' ', code(change.source), texts);
}

const mixPanel = (mix: Shift[]) =>
  panel(
    el('h3', {}, 'What changed in the mix'),
    table(['Name', 'Kind', 'Share of showings'], mix, ({ name, kind, before, after }) => [
      name,
      kind,
      `${percent(before)} → ${percent(after)}`,
    ]),
  );

/** With a tool picked, other sources are left out, and so is the mix, which counts them too. */
export function comparisonSections(comparison: Comparison, sides: Sides, overTime: Child): Child {
  const hasSource = (side: SideName, name: string) =>
    sides[side].lines.some((line) => isBinding(line) && line.source === name);
  const sources = comparison.sources.filter(({ name }) => SIDES.some((side) => hasSource(side, name)));
  if (sources.length === 0) return false;
  const changes = comparison.changes.filter((change) =>
    SIDES.some((side) => sides[side].byLine.has(change[side]?.id ?? '')),
  );
  const changed =
    changes.length > 0
      ? pagedList('changes', changes, 5, (change) => changeItem(change, sides))
      : note('Both sides have the same lines.');
  // A comparison that release 0.1 saved has no mix.
  const { overall, mix = [] } = comparison;
  const bySource = section(
    'By source',
    panel(
      sourceTable(sources, sides),
      note('Each pair reads before → after. Boilerplate and conditional advice are left out.'),
    ),
    pair(repeatPanel(sources, sides), panel(el('h3', {}, 'Lines that changed'), changed)),
    !sides.after.tool && mix.length > 0 && mixPanel(mix),
  );
  const hasControl = !overall.before || !overall.after;
  return [!hasControl && section('Before and after', headline(overall, sides)), overTime, bySource];
}
