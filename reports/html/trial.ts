import type { TrialResult } from '../../analyzer/trial/result.ts';
import { headline, lossSentences } from '../trial/sections.ts';
import { type Banner, toneOf } from './data.ts';
import { documentOf } from './document.ts';

/** The page of `trial`. */
export function trialPage(result: TrialResult): string {
  const { variants, notes } = result;
  const conclusions = variants.slice(1).map(
    ({ name, verdict, reasons }): Banner => ({
      tone: toneOf(verdict),
      lead: `${name} against ${variants[0]?.name}: ${verdict}.`,
      text: reasons.join(' '),
    }),
  );
  const cautions = [...notes, ...lossSentences(result)].map((text): Banner => ({ tone: 'plain', text }));
  const frame = {
    title: 'trial',
    summary: [`${headline(result)}.`],
    filters: [],
    tools: [],
    problems: [],
    skipped: [],
  };
  return documentOf({ kind: 'trial', ...frame, banners: [...conclusions, ...cautions], result });
}
