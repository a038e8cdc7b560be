// How a trial's figures are worded, in its conclusions and in every report alike.
import type { Interval } from '../analysis.ts';
import { percent, points } from '../figures.ts';
import { leanOf, MEASURES } from './measures.ts';
import type { MeasureName, RunName } from './result.ts';

/** Also the run's folder, below that of the results. */
export const runLabel = ({ variant, task, run }: RunName): string => `${variant}/${task}-${run}`;

const format = (digits: Intl.NumberFormatOptions) => new Intl.NumberFormat('en-US', digits);
let formats: Record<'small' | 'middling' | 'large', Intl.NumberFormat> | undefined;

/** Never rounds to 0 what is not. */
export function amount(value: number): string {
  // Made once, and only when needed: each takes longer than a trial's statistics.
  formats ??= {
    small: format({ maximumSignificantDigits: 2 }),
    middling: format({ maximumFractionDigits: 1 }),
    large: format({ maximumFractionDigits: 0 }),
  };
  const size = Math.abs(value);
  return formats[size < 1 ? 'small' : size < 100 ? 'middling' : 'large'].format(value);
}

const SUFFIXES = { share: ' points', count: '', seconds: ' s' };

/** Such as `75%`, `4.5` or `12 s`. */
export function valueText(measure: MeasureName, value: number): string {
  const { unit } = MEASURES[measure];
  return unit === 'share' ? percent(value) : amount(value) + SUFFIXES[unit];
}

const signed = (measure: MeasureName, value: number) =>
  MEASURES[measure].unit === 'share' ? points(value) : `${value < 0 ? '-' : '+'}${amount(Math.abs(value))}`;

/** Such as `+25 points`, `-4.5` or `+12 s`. */
export const differenceText = (measure: MeasureName, value: number): string =>
  signed(measure, value) + SUFFIXES[MEASURES[measure].unit];

export const differenceRange = (measure: MeasureName, interval: Interval | null): string =>
  interval ? `${signed(measure, interval.low)} to ${signed(measure, interval.high)}` : 'too few runs';

export const confidenceText = (confidence: number): string => `${Number((confidence * 100).toFixed(1))}%`;

/** Ends a sentence that starts with `moved`, such as "Success moved +25 points", on how sure that is. */
export function withCertainty(moved: string, measure: MeasureName, interval: Interval | null, confidence = 0.95) {
  if (!interval) return `${moved}, with too few runs to tell.`;
  const range = `${confidenceText(confidence)} interval ${differenceRange(measure, interval)}`;
  return `${moved} (${range})${leanOf(measure, interval) ? '' : ', which may be chance'}.`;
}

export const lossReason = (control: number, variant: number): string =>
  `Lost tries could explain that: the control lost ${control}, and this variant ${variant}. Mend their cause, and start a new trial.`;
