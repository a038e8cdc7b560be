import type { Fraction } from '../../../../analyzer/analysis.ts';
import { countOf, percent, range, rateOf } from '../../../../analyzer/figures.ts';
import { tally } from '../../../../analyzer/findings/tally.ts';
import { isBinding } from '../../../../analyzer/gate/binding.ts';
import { counted } from '../address.ts';
import { stats } from '../frame.ts';
import { repeatLink, worstOf } from './figures.ts';
import type { Scope } from './scope.ts';

export function headline(scope: Scope): HTMLElement {
  const { lines, showings, opener, name: from } = scope;
  const { compliance, interval, baseRate } = tally(showings);
  const repeating = lines.filter(({ repeat }) => repeat.count > 1);
  const worst = worstOf(repeating.filter(isBinding));
  const rate = (open: string, counts: Fraction) => (counts.of > 0 ? opener({ open }, percent(rateOf(counts))) : '–');
  const ahead = showings.filter((showing) => showing.ahead).length;
  const noRepeat = repeating.length > 0 ? 'only boilerplate or conditional advice repeats' : 'no line repeats';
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
      worst ? repeatLink(worst, scope) : '–',
      worst ? `${worst.source}; ${worst.repeat.longestRun} in a row` : noRepeat,
    ],
    [
      'Not judged',
      counted(showings.length - compliance.of, { open: 'unjudged', from }),
      'showings with no chance or no ask to follow',
    ],
    ahead > 0 && [
      'Ahead of the line',
      counted(ahead, { open: 'ahead', from }),
      'of those: the agent did the ask in the same call or reply, and needed no line',
    ],
  ]);
}
