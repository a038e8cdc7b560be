import type { Change } from '../../../../analyzer/compare/changes.ts';
import type { Contrast } from '../../../../analyzer/compare/comparison.ts';
import { plural } from '../../../../lib/text/printable.ts';
import type { Section } from '../../../sections.ts';
import type { AnalysisData, SideName } from '../../data.ts';
import { type Child, el, note, pagedList, panel, section, sentence, small, tag } from '../dom.ts';
import { type PlotRow, plot } from '../plot.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';

type Sides = Record<SideName, Scope>;

const SIDES = ['before', 'after'] as const;
const MAX_PLOTTED = 8;

const sourcesOf = (scope: Scope) => new Set(scope.lines.map(({ source }) => source));

/** A row that names a source leads to that source's showings on each side. */
function sectionPanel({ title, head, rows, note: words }: Section, sides: Sides, hidden: Set<string>): Child {
  const sources = { before: sourcesOf(sides.before), after: sourcesOf(sides.after) };
  const linksOf = (name: string) =>
    SIDES.flatMap((side) => {
      if (name === 'overall') return sides[side].opener({ open: 'line' }, side);
      return sources[side].has(name) ? sides[side].opener({ open: 'printer', id: name }, side) : [];
    });
  const kept = rows.filter(([name = '']) => !hidden.has(name));
  const hasLinks = kept.some(([name = '']) => linksOf(name).length > 0);
  const body = table(hasLinks ? [...head, 'evidence'] : head, kept, ([name = '', ...cells]) =>
    [
      name,
      cells.map((cell) => cell.replaceAll('->', '→')),
      hasLinks ? [el('div', { class: 'counts' }, linksOf(name))] : [],
    ].flat(),
  );
  const reading = kept.some((cells) => cells.slice(1).join().includes('->')) && 'Each pair reads before → after.';
  return kept.length > 0 && section(title, reading && note(reading), panel(body, words && note(sentence(words))));
}

function repeatPlot(sources: Contrast[], sides: Sides): Child {
  const longest = (contrast: Contrast) => Math.max(...SIDES.map((side) => contrast[side]?.repeat.longestRun ?? 0));
  const plotted = sources.toSorted((a, b) => longest(b) - longest(a)).slice(0, MAX_PLOTTED);
  const rows = plotted.flatMap((contrast) =>
    SIDES.map((side): PlotRow => {
      const run = contrast[side]?.repeat.longestRun ?? null;
      const label = `${contrast.name}, ${side}`;
      return {
        label: run === null ? label : sides[side].opener({ open: 'printer', id: contrast.name }, label),
        value: run,
        text: run === null ? small('no line') : `${run} in a row`,
        look: side === 'before' ? 'hollow' : undefined,
      };
    }),
  );
  const max = Math.max(1, ...plotted.map(longest));
  return [
    plot('bar', rows, { min: 0, max, ticks: ['0', String(max)] }),
    plotted.length < sources.length &&
      note(
        `The chart has the ${plotted.length} of ${plural(sources.length, 'source')} with the longest runs. The table has all.`,
      ),
  ];
}

function changeItem(change: Change, sides: Sides): HTMLElement {
  const texts = SIDES.map((side) => {
    const line = change[side];
    const name = line && sides[side].opener({ open: 'line', id: line.id }, side);
    return line && el(side === 'before' ? 'del' : 'ins', {}, name, ' ', line.text);
  });
  return el('li', {}, tag(change.kind), ' ', el('code', {}, change.source), texts);
}

/** With a tool picked, the rows of other sources are left out, and so is the overall one, which counts them too. */
export function comparison(compared: NonNullable<AnalysisData['compared']>, sides: Sides, isNarrowed: boolean): Child {
  const shown = new Set(SIDES.flatMap((side) => [...sourcesOf(sides[side])]));
  const names = [...compared.sources.map(({ name }) => name), 'overall'];
  const hidden = new Set(isNarrowed ? names.filter((name) => !shown.has(name)) : []);
  const sources = compared.sources.filter(({ name }) => !hidden.has(name));
  const changes = compared.changes.filter(({ source }) => shown.has(source));
  const changed =
    changes.length > 0
      ? pagedList('changes', changes, 5, (change) => changeItem(change, sides))
      : note('Both sides have the same lines.');
  return [
    compared.sections.map((each) => sectionPanel(each, sides, hidden)),
    el(
      'div',
      { class: 'pair' },
      panel(el('h3', {}, 'Longest run of one line'), repeatPlot(sources, sides)),
      panel(el('h3', {}, 'Lines that changed'), changed),
    ),
  ];
}
