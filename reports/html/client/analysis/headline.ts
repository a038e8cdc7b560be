import type { Fraction } from '../../../../analyzer/analysis.ts';
import { countOf, percent, range, rateOf, repeatOf } from '../../../../analyzer/figures.ts';
import { tally } from '../../../../analyzer/findings/tally.ts';
import { stats } from '../cards.ts';
import type { Scope } from './scope.ts';

export function headline({ lines, showings, opener }: Scope): HTMLElement {
  const { compliance, interval, baseRate } = tally(showings);
  const [worst] = lines
    .filter(({ boilerplate, conditional, repeat }) => !boilerplate && !conditional && repeat.count > 1)
    .sort((a, b) => b.repeat.longestRun - a.repeat.longestRun);
  const rate = (open: string, counts: Fraction) => (counts.of > 0 ? opener({ open }, percent(rateOf(counts))) : '–');
  const unjudged = showings.length - compliance.of;
  return stats([
    [
      'Followed',
      rate('judged', compliance),
      `${countOf(compliance)} judged showings${interval ? `; 95% interval ${range(interval)}` : ''}`,
    ],
    [
      'Done without the line',
      rate('base-rate', baseRate),
      `${countOf(baseRate)} chances with no line shown: the base rate`,
    ],
    [
      'Worst repeat',
      worst ? opener({ open: 'repeat', id: worst.id }, repeatOf(worst.repeat)) : '–',
      worst?.source ?? 'no line repeats',
    ],
    [
      'Not judged',
      unjudged > 0 ? opener({ open: 'unjudged' }, String(unjudged)) : '0',
      'showings with no chance or no ask to follow',
    ],
  ]);
}
