import type { Analysis } from '../analyzer/analysis.ts';
import type { Comparison, Contrast, GradedSide, Grades, Shift, Side } from '../analyzer/compare/comparison.ts';
import { countOf, fraction, percent, pointRange, points, rateOf, repeatOf, TOO_FEW } from '../analyzer/figures.ts';
import { oneLine, plural } from '../lib/text/printable.ts';
import { filterWords } from './model/notes.ts';
import type { Section } from './sections.ts';

/** What each side holds, and with which filters. */
export const sideSummaries = (before: Analysis, after: Analysis): string[] =>
  Object.entries({ Before: before, After: after }).map(([label, { totals, settings }]) => {
    const filters = filterWords(settings);
    const held =
      totals.showings > 0
        ? `${plural(totals.showings, 'showing')} in ${plural(totals.sessions, 'session')}`
        : `no line in ${plural(totals.files, 'transcript')}`;
    return `${label}: ${held}${filters && ` (${filters})`}.`;
  });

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

export function gradeSection({ before, after }: Grades): Section {
  const tokens = (mean: number | null) => mean?.toLocaleString('en-US') ?? '-';
  const row = (name: string, { runs, graded, succeeded, inputTokens, outputTokens }: GradedSide) => [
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

export const breakdownSections = ({ breakdowns = {} }: Comparison): Section[] =>
  Object.entries(breakdowns).map(([by, groups]) => ({
    title: `By ${by}`,
    head: [by, 'followed before', 'followed after'],
    rows: groups.map(({ name, before, after }) => [
      oneLine(name),
      ...[before, after].map((side) => (side ? fraction(side.compliance) : '-')),
    ]),
  }));

/** The tables of a comparison that have something to say. */
export function comparisonSections(comparison: Comparison): Section[] {
  // A comparison that release 0.1 saved has no mix.
  const { outcomes, sources, mix = [] } = comparison;
  return [
    ...(outcomes ? [gradeSection(outcomes)] : []),
    ...(sources.length > 0 ? [comparisonSection(comparison)] : []),
    ...(mix.length > 0 ? [mixSection(mix)] : []),
    ...breakdownSections(comparison),
  ];
}
