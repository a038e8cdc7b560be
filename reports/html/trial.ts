import type { TrialResult } from '../../analyzer/trial/result.ts';
import { figureSection, headline, lossSentences, taskSection } from '../trial/sections.ts';
import { type Banner, toneOf } from './data.ts';
import { documentOf } from './document.ts';

/** The page of `trial`. */
export function trialPage(result: TrialResult): string {
  const { measure, confidence, variants, runs, notes } = result;
  const verdicts = variants.slice(1).map(
    ({ name, verdict, reasons }): Banner => ({
      tone: toneOf(verdict),
      lead: `${name} against ${variants[0]?.name}: ${verdict}.`,
      text: reasons.join(' '),
    }),
  );
  const cautions = [...notes, ...lossSentences(result)].map((text): Banner => ({ tone: 'plain', text }));
  const frame = { title: 'trial', summary: [`${headline(result)}.`], problems: [], skipped: [] };
  return documentOf({
    kind: 'trial',
    ...frame,
    banners: [...verdicts, ...cautions],
    measure,
    confidence,
    variants,
    runs,
    figures: figureSection(result),
    tasks: taskSection(result),
  });
}
