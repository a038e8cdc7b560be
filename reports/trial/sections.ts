// The tables of a trial, which every format lays out in its own way.
import { percent } from '../../analyzer/figures.ts';
import { sum } from '../../analyzer/statistics/numbers.ts';
import { MEASURES } from '../../analyzer/trial/measures.ts';
import {
  type Effect,
  MEASURE_NAMES,
  type MeasureName,
  type TrialResult,
  type VariantResult,
} from '../../analyzer/trial/result.ts';
import {
  amount,
  confidenceText,
  differenceRange,
  differenceText,
  runLabel,
  valueText,
} from '../../analyzer/trial/wording.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import type { Section } from '../sections.ts';

export function headline({ runs, planned, tasks, variants, lostTries }: TrialResult): string {
  const count = runs.length === planned ? plural(planned, 'run') : `${runs.length} of ${planned} runs`;
  const losses = lostTries.length > 0 ? `, and ${plural(lostTries.length, 'lost try', 'lost tries')}` : '';
  return `${count} of ${plural(tasks.length, 'task')} under ${plural(variants.length, 'variant')}${losses}`;
}

function figure({ measures, succeeded, runs }: VariantResult, measure: MeasureName): string {
  const estimate = measures[measure];
  if (!estimate) return '-';
  const { mean, interval } = estimate;
  const plain = MEASURES[measure].unit === 'share' ? percent : amount;
  const range = interval ? ` (${plain(interval.low)} to ${plain(interval.high)})` : '';
  if (measure === 'success') return `${succeeded} of ${estimate.runs}${range}`;
  return `${valueText(measure, mean)}${range}${estimate.runs < runs ? `, in ${plural(estimate.runs, 'run')}` : ''}`;
}

/** `variants` picks the columns, for a page that cannot hold them all. */
export const figureSection = (result: TrialResult, variants = result.variants): Section => ({
  title: 'Each variant',
  head: ['measure', ...variants.map(({ name, verdict }) => (verdict ? name : `${name} (control)`))],
  rows: [
    ['runs', ...variants.map(({ runs }) => String(runs))],
    ...(result.lostTries.length > 0 ? [['lost tries', ...variants.map(({ lostTries }) => String(lostTries))]] : []),
    ...MEASURE_NAMES.map((measure) => [measure, ...variants.map((variant) => figure(variant, measure))]),
  ],
  note: 'Means for one run, with 95% intervals.',
});

/** Characters on each side of a chart's 0. */
const REACH = 7;

/** An effect as one row of text: the dot is the difference, and the band its interval. Better lies to the right. */
function chart({ measure, difference, interval }: Effect, { variants }: TrialResult): string {
  const { unit, better } = MEASURES[measure];
  const ends = (effect: Effect) => [effect.difference, effect.interval?.low ?? 0, effect.interval?.high ?? 0];
  const all = variants.flatMap(({ effects }) => effects.filter((effect) => effect.measure === measure).flatMap(ends));
  const scale = (unit === 'share' ? 1 : Math.max(...all.map(Math.abs)) || 1) * (better === 'higher' ? 1 : -1);
  // Rounding away from 0 keeps a band on its own side.
  const place = (value: number) => Math.sign(value / scale) * Math.ceil(Math.abs(value / scale) * REACH);
  const band = interval ? [place(interval.low), place(interval.high)] : [];
  const mark = (at: number) => {
    const inBand = at >= Math.min(...band) && at <= Math.max(...band);
    if (at === place(difference)) return '●';
    if (at === 0) return inBand ? '┿' : '│';
    return inBand ? '━' : '·';
  };
  return Array.from({ length: 2 * REACH + 1 }, (_, at) => mark(at - REACH)).join('');
}

/** `fixed` keeps a chart's characters of one width. */
export const effectSection = (
  result: TrialResult,
  { name, effects }: VariantResult,
  fixed = (text: string) => text,
): Section => ({
  title: `${name} against ${result.variants[0]?.name}`,
  head: ['measure', 'difference', `${confidenceText(result.confidence)} interval`, fixed('←worse  better→')],
  rows: effects.map((effect) => [
    effect.measure === result.measure ? `${effect.measure} (decides)` : effect.measure,
    differenceText(effect.measure, effect.difference),
    differenceRange(effect.measure, effect.interval),
    fixed(chart(effect, result)),
  ]),
});

/** The deciding measure in each task, where a gain in one can hide a loss in another. */
export function taskSection({ measure, tasks, runs, variants: all }: TrialResult, variants = all): Section {
  const cells = groupBy(runs, ({ task, variant }) => `${task}/${variant}`);
  const cell = (task: string, { name }: VariantResult) => {
    const values = (cells.get(`${task}/${name}`) ?? []).flatMap((run) => MEASURES[measure].of(run) ?? []);
    if (values.length === 0) return '-';
    const total = sum(values);
    return measure === 'success' ? `${total} of ${values.length}` : valueText(measure, total / values.length);
  };
  return {
    title: `By task: ${measure}`,
    head: ['task', ...variants.map(({ name }) => name)],
    rows: tasks.map((task) => [task, ...variants.map((variant) => cell(task, variant))]),
  };
}

/** One sentence for each variant and cause. Backticks enclose the cause, which can be a program's output. */
export const lossSentences = ({ lostTries }: TrialResult): string[] =>
  [...groupBy(lostTries, ({ variant, reason }) => `${variant} ${reason}`).values()].flatMap(([first, ...rest]) => {
    const more = rest.length > 0 ? ` and ${plural(rest.length, 'more try', 'more tries')}` : '';
    return first ? `Lost ${runLabel(first)}${more}: \`${first.reason.replaceAll('`', "'")}\`` : [];
  });
