import type { Comparison, Contrast, Outcomes, Shift, Side, SideOutcome } from '../analyzer/compare/comparison.ts';
import { countOf, fraction, percent, pointRange, points, rateOf, repeatOf } from '../analyzer/figures.ts';
import { oneLine } from '../lib/text/printable.ts';
import { TOO_FEW } from './phrases.ts';
import type { Section } from './sections.ts';

export function contrastCells({ name, before, after, alike }: Contrast) {
  const both = (show: (side: Side) => string) => [before, after].map((side) => (side ? show(side) : '-')).join(' -> ');
  return {
    name: oneLine(name),
    repeats: both(({ repeat }) => repeatOf(repeat)),
    unsatisfiable: both(({ unsatisfiable }) => String(unsatisfiable)),
    followed: both(({ compliance }) => countOf(compliance)),
    rates: both(({ compliance }) => (compliance.of > 0 ? percent(rateOf(compliance)) : '-')),
    difference: alike ? `${points(alike.difference)} points` : '-',
    interval: alike ? (alike.interval ? pointRange(alike.interval) : TOO_FEW) : '-',
  };
}

/** Beside a control, only one side has figures. */
function oneSideSection(label: 'before' | 'after', contrasts: Contrast[]): Section {
  return {
    title: `The lines of the ${label} side`,
    head: ['source', 'repeats', 'unsatisfiable', 'followed'],
    rows: contrasts.flatMap(({ name, [label]: side }) =>
      side ? [[oneLine(name), repeatOf(side.repeat), String(side.unsatisfiable), fraction(side.compliance)]] : [],
    ),
  };
}

export function comparisonSection({ sources, overall }: Comparison): Section {
  if (!overall.before || !overall.after)
    return oneSideSection(overall.after ? 'after' : 'before', [overall, ...sources]);
  return {
    title: 'Before and after',
    head: ['source', 'repeats', 'unsatisfiable', 'followed', 'rate', 'like for like', '95% interval'],
    rows: [...sources, overall].map((each) => Object.values(contrastCells(each))),
  };
}

export function outcomeSection({ before, after }: Outcomes): Section {
  const tokens = (mean: number | null) => mean?.toLocaleString('en-US') ?? '-';
  const row = (name: string, { runs, graded, succeeded, inputTokens, outputTokens }: SideOutcome) => [
    name,
    String(runs),
    fraction({ followed: succeeded, of: graded }),
    tokens(inputTokens),
    tokens(outputTokens),
  ];
  return {
    title: 'Outcomes',
    head: ['side', 'runs', 'succeeded', 'input tokens', 'output tokens'],
    rows: [row('before', before), row('after', after)],
    note: 'Tokens are means for a run. Input includes cached tokens.',
  };
}

export const mixSection = (mix: Shift[]): Section => ({
  title: 'What changed in the mix',
  head: ['name', 'kind', 'share of showings'],
  rows: mix.map(({ kind, name, before, after }) => [oneLine(name), kind, `${percent(before)} -> ${percent(after)}`]),
});

/** The tables of a comparison that have something to say. */
export function comparisonSections(comparison: Comparison): Section[] {
  // A comparison that release 0.1 saved has no mix.
  const { outcomes, sources, mix = [] } = comparison;
  return [
    ...(outcomes ? [outcomeSection(outcomes)] : []),
    ...(sources.length > 0 ? [comparisonSection(comparison)] : []),
    ...(mix.length > 0 ? [mixSection(mix)] : []),
  ];
}
