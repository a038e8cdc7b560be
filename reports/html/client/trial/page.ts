import { MEASURES } from '../../../../analyzer/trial/measures.ts';
import {
  MEASURE_NAMES,
  type MeasureName,
  type TrialResult,
  type VariantResult,
} from '../../../../analyzer/trial/result.ts';
import { runLabel, valueText } from '../../../../analyzer/trial/wording.ts';
import { plural } from '../../../../lib/text/printable.ts';
import type { TrialData } from '../../data.ts';
import { counted, opener } from '../address.ts';
import { type Child, note, panel, section, small } from '../dom.ts';
import type { Page } from '../page.ts';
import { table } from '../table.ts';
import { effectsSection } from './effects.ts';
import { runsBehind, score } from './runs.ts';

/** A variant's successes or its mean, over one task or all. It leads to the runs that it sums up. */
function figureOf({ runs }: TrialResult, measure: MeasureName, variant: string, task = ''): Child {
  const own = runs.filter((run) => run.variant === variant && (!task || run.task === task));
  const values = own.flatMap((run) => MEASURES[measure].of(run) ?? []);
  if (values.length === 0) return '–';
  const total = values.reduce((sum, value) => sum + value);
  const text = measure === 'success' ? `${total} of ${values.length}` : valueText(measure, total / values.length);
  const some = measure !== 'success' && values.length < own.length && small(`in ${plural(values.length, 'run')}`);
  return [opener({ open: measure, id: variant, from: task }, text), some];
}

function variantsSection(result: TrialResult): HTMLElement {
  const { variants, lostTries } = result;
  const cellOf = (row: MeasureName | 'runs', { name: id, runs, measures }: VariantResult): Child => {
    if (row === 'runs') {
      const { length } = lostTries.filter(({ variant }) => variant === id);
      return [
        counted(runs, { open: 'runs', id }),
        length > 0 && small(opener({ open: 'lost', id }, plural(length, 'lost try', 'lost tries'))),
      ];
    }
    const interval = measures[row]?.interval;
    const ends = interval && [interval.low, interval.high].map((end) => valueText(row, end));
    return [figureOf(result, row, id), ends && small(ends.join(' to '))];
  };
  const head = ['Measure', ...variants.map(({ name }, at) => (at === 0 ? `${name} (control)` : name))];
  const rows = table(head, ['runs', ...MEASURE_NAMES] as const, (row) => [
    row,
    ...variants.map((variant) => cellOf(row, variant)),
  ]);
  return section('Each variant', panel(rows, note('Means for one run, with 95% intervals.')));
}

function tasksSection(result: TrialResult): HTMLElement {
  const { measure, tasks } = result;
  const names = result.variants.map(({ name }) => name);
  const cellsOf = (task: string) => [task, ...names.map((name) => figureOf(result, measure, name, task))];
  const about = note(`The deciding measure, ${measure}: a gain in one task can hide a loss in another.`);
  return section('By task', about, panel(table(['Task', ...names], tasks, cellsOf)));
}

function runsSection({ runs }: TrialResult): Child {
  const rows = table(
    ['Run', ...MEASURE_NAMES],
    runs,
    (run) => [
      opener({ open: 'run', id: runLabel(run) }, runLabel(run)),
      ...MEASURE_NAMES.map((measure) => score(run, measure)),
    ],
    10,
  );
  return runs.length > 0 && section('Runs', panel(rows));
}

/** The page of `trial`. */
export const trialPage = ({ result }: TrialData): Page => ({
  overview: [effectsSection(result), variantsSection(result), tasksSection(result), runsSection(result)],
  evidenceOf: (view) => runsBehind(result, view),
});
