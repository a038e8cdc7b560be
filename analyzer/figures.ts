// How figures are worded, in the sentences of findings and in every report alike.
import { oneLine } from '../lib/text/printable.ts';
import type { Fraction, Interval, Repeat } from './analysis.ts';
import type { Place } from './showing.ts';

/** Never rounds to 0% or 100% what is not. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  if (whole === 0 && share > 0) return '<1%';
  return whole === 100 && share < 1 ? '>99%' : `${whole}%`;
}

export const rateOf = ({ followed, of }: Fraction): number => followed / of;
export const countOf = ({ followed, of }: Fraction): string => `${followed} of ${of}`;
export const fraction = (counts: Fraction): string =>
  counts.of === 0 ? '-' : `${countOf(counts)} (${percent(rateOf(counts))})`;
export const repeatOf = ({ count, of }: Repeat): string => `${count} of ${of}`;
export const placeOf = ({ file, row }: Place): string => `${oneLine(file)}:${row}`;

export const points = (share: number): string => `${share < 0 ? '-' : '+'}${Math.abs(Math.round(share * 100))}`;
export const pointRange = ({ low, high }: Interval): string => `${points(low)} to ${points(high)}`;

export const TOO_FEW = 'too few to tell';
export const REPEAT_CAUTION = 'A line also repeats because it was not followed, so later showings skew low.';

export const range = (interval: Interval | null): string =>
  interval ? `${Math.floor(interval.low * 100)}-${Math.ceil(interval.high * 100)}%` : TOO_FEW;

export function ordinal(name: string): string {
  if (name.endsWith('+')) return name;
  return (
    name + ((name.length === 2 && name[0] === '1' ? undefined : ['', 'st', 'nd', 'rd'][Number(name.at(-1))]) || 'th')
  );
}
