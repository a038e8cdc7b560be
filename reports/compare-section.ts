import type { Comparison, Contrast, Side } from '../analyzer/compare/comparison.ts';
import { countOf, percent, pointRange, points, rateOf, repeatOf } from '../analyzer/figures.ts';
import { oneLine } from '../text/printable.ts';
import { TOO_FEW } from './phrases.ts';
import type { Section } from './sections.ts';

export function contrastCells({ name, before, after, difference, interval }: Contrast) {
  const both = (show: (side: Side) => string) => [before, after].map((side) => (side ? show(side) : '-')).join(' -> ');
  return {
    name: oneLine(name),
    repeats: both(({ repeat }) => repeatOf(repeat)),
    unsatisfiable: both(({ unsatisfiable }) => String(unsatisfiable)),
    followed: both(({ compliance }) => countOf(compliance)),
    rates: both(({ compliance }) => (compliance.of > 0 ? percent(rateOf(compliance)) : '-')),
    difference: difference === null ? '-' : `${points(difference)} points`,
    interval: difference === null ? '-' : interval ? pointRange(interval) : TOO_FEW,
  };
}

export function comparisonSection({ sources, overall }: Comparison): Section {
  return {
    title: 'Before and after',
    head: ['source', 'repeats', 'unsatisfiable', 'followed', 'rate', 'difference', '95% interval'],
    rows: [...sources, overall].map((each) => Object.values(contrastCells(each))),
  };
}
