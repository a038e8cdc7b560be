import { oneLine } from '../../text/printable.ts';
import { countOf, percent, rateOf, repeatOf, TOO_FEW } from '../phrases.ts';
import type { Section } from '../sections.ts';
import type { Comparison, Contrast, Side } from './compare.ts';
import { pointRange, points } from './verdict.ts';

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
