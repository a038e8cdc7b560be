import type { TrialResult, VariantResult } from '../../analyzer/trial/result.ts';
import { widthOf } from '../../lib/text/width.ts';
import type { Section } from '../sections.ts';
import { conclusionText } from '../terminal/compare.ts';
import { blocks, type Look, Screen } from '../terminal/screen.ts';
import { effectSection, figureSection, headline, lossSentences, taskSection } from './sections.ts';

const MAX_CAUSES = 5;

/** A table with a column for each variant, cut into as many tables as the screen needs. */
function byVariant(variants: VariantResult[], sectionOf: (some: VariantResult[]) => Section, screen: Screen): string[] {
  const fits = (some: VariantResult[]) => {
    const { head, rows } = sectionOf(some);
    const lines = screen.table(head, rows).split('\n');
    return lines.every((line) => widthOf(line) + 2 <= screen.width);
  };
  const groups: VariantResult[][] = [];
  for (const variant of variants) {
    const last = groups.at(-1);
    if (last && fits([...last, variant])) last.push(variant);
    else groups.push([variant]);
  }
  return groups.map((some) => screen.section(sectionOf(some)));
}

function conclusionBlock(result: TrialResult, variant: VariantResult, screen: Screen): string[] {
  const { name, verdict, effects, reasons } = variant;
  if (!verdict) return [];
  return [
    ...(effects.length > 0 ? [screen.section(effectSection(result, variant))] : []),
    conclusionText(`Verdict on ${name}`, verdict, reasons, screen),
  ];
}

export function trialTerminal(result: TrialResult, look: Look = {}): string {
  const screen = new Screen(look);
  const { variants, tasks, notes, runs } = result;
  const remarks = [...lossSentences(result).slice(0, MAX_CAUSES), ...notes];
  const tables = [
    ...byVariant(variants, (some) => figureSection(result, some), screen),
    ...(tasks.length > 1 ? byVariant(variants, (some) => taskSection(result, some), screen) : []),
    ...variants.flatMap((variant) => conclusionBlock(result, variant, screen)),
  ];
  return blocks([
    screen.paint('bold', screen.paragraph(headline(result))),
    remarks.map((remark) => screen.paragraph(remark, '! ')).join('\n'),
    ...(runs.length > 0 ? tables : []),
  ]);
}
