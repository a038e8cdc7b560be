import type { Tally } from '../../../analyzer/analysis.ts';
import { VERDICT_NAMES, VERDICTS, type Verdict } from '../../../analyzer/verdicts.ts';
import { el, small } from './dom.ts';

/** Each verdict has a shape as well as a colour. */
export const GLYPHS: Record<Verdict, string> = {
  followed: '✓',
  late: '→',
  partial: '½',
  ignored: '✕',
  moot: '–',
  unverifiable: '?',
  undelivered: '∅',
};

export const mark = (verdict: Verdict): HTMLElement =>
  el('span', { class: `mark ${verdict}`, 'aria-hidden': 'true' }, GLYPHS[verdict]);

export const verdictsIn = ({ verdicts }: Tally): Verdict[] => VERDICT_NAMES.filter((verdict) => verdicts[verdict] > 0);

export const legend = (): HTMLElement =>
  el(
    'ul',
    { class: 'legend' },
    VERDICT_NAMES.map((name) => {
      const { meaning, judged } = VERDICTS[name];
      const words = el('span', {}, el('b', {}, name), ' ', small(meaning, !judged && ' (not judged)'));
      return el('li', {}, mark(name), words);
    }),
  );

export const verdictBar = (tally: Tally): HTMLElement =>
  el(
    'div',
    { class: 'split', 'aria-hidden': 'true' },
    verdictsIn(tally).map((verdict) => el('i', { class: verdict, style: `flex-grow:${tally.verdicts[verdict]}` })),
  );
