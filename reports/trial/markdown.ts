import type { TrialResult } from '../../analyzer/trial/result.ts';
import { code, folded, limited, MAX_ITEMS, sentence, table } from '../markdown-parts.ts';
import { effectSection, figureSection, headline, lossSentences, taskSection } from './sections.ts';

export function trialMarkdown(result: TrialResult): string {
  const [control, ...others] = result.variants;
  const remarks = [...result.notes, ...lossSentences(result)].map((remark) => `- ${sentence(remark)}`);
  const conclusions = others.flatMap((variant) => [
    `### ${code(variant.name)} against ${code(control?.name ?? '')}: ${variant.verdict}`,
    sentence(variant.reasons.join(' ')),
    variant.effects.length > 0 && table(effectSection(result, variant, code), 0),
  ]);
  const [figures, tasks] = [figureSection(result), taskSection(result)];
  const parts = [
    '## nextline trial',
    `${headline(result)}.`,
    limited(remarks, MAX_ITEMS),
    ...conclusions,
    `### ${figures.title}`,
    table(figures, 0),
    result.tasks.length > 1 && folded(tasks.title, table(tasks)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
