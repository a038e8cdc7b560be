// How a trial's figures are worded, in its verdicts and in every report alike.
import type { Interval } from '../analysis.ts';
import { percent, points } from '../figures.ts';
import { MEASURES } from './measures.ts';
import type { MeasureName } from './result.ts';

/** Never rounds to 0 what is not. */
export function amount(value: number): string {
  const size = Math.abs(value);
  const digits = size < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: size < 100 ? 1 : 0 };
  return value.toLocaleString('en-US', digits);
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
