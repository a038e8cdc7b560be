// Charts are rows of plain elements, so that a label can be a link and a phone or a screen reader gets every figure.
import type { Interval } from '../../../analyzer/analysis.ts';
import type { Banner } from '../data.ts';
import { type Child, el } from './dom.ts';

export interface PlotRow {
  label: Child;
  /** Null leaves the track empty. */
  value: number | null;
  interval?: Interval | null;
  /** The value in words. */
  text: Child;
  look?: 'hollow' | Banner['tone'];
}

interface Axis {
  min: number;
  max: number;
  /** Spread evenly from `min` to `max`. */
  ticks: string[];
}

export const SHARES: Axis = { min: 0, max: 1, ticks: ['0%', '50%', '100%'] };

/** A `bar` runs from 0 to its value. A `dot` sits on its value, with its interval behind it. */
export function plot(shape: 'bar' | 'dot', rows: PlotRow[], { min, max, ticks }: Axis): HTMLElement {
  const at = (value: number) => (100 * (value - min)) / (max - min || 1);
  const stretch = (name: string, from: number, to = from) =>
    el('i', { class: name, style: `left:${at(from)}%;right:${100 - at(to)}%` });
  const drawn = rows.map(({ label, value, interval, text, look = '' }) => {
    const marks = [
      min < 0 && stretch('zero', 0),
      interval && stretch('whisker', interval.low, interval.high),
      value !== null && stretch(shape, shape === 'bar' ? 0 : value, value),
    ];
    const track = el('span', { class: 'track', 'aria-hidden': 'true' }, marks);
    return el(
      'li',
      { class: look },
      el('span', { class: 'label' }, label),
      track,
      el('span', { class: 'value' }, text),
    );
  });
  const scale = el(
    'span',
    { class: 'ticks' },
    ticks.map((tick) => el('span', {}, tick)),
  );
  return el('ol', { class: 'plot' }, drawn, el('li', { 'aria-hidden': 'true' }, scale));
}
