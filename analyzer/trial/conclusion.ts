import { plural } from '../../lib/text/printable.ts';
import { percent } from '../figures.ts';
import { leanOf } from './measures.ts';
import type { Advice, Effect, MeasureName, VariantResult } from './result.ts';
import { differenceText, lossReason, withCertainty } from './wording.ts';

interface Grounds {
  effects: Effect[];
  measure: MeasureName;
  confidence: number;
  advice: Advice | null;
  /** Those of the control, and of the variant. */
  lostTries: [number, number];
  /** Neither lacks a run. */
  isFinished: boolean;
}

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

const decidingReason = ({ measure, difference, interval }: Effect, confidence: number) =>
  withCertainty(`${capital(measure)} moved ${differenceText(measure, difference)}`, measure, interval, confidence);

const adviceReason = (measure: MeasureName, { runs, difference, power }: Advice) =>
  `A new trial with about ${plural(runs, 'run')} for each task and variant would find a true difference of ${differenceText(measure, difference)} ${percent(power)} of the time.`;

/** One measure, chosen before the runs, decides. Were any of six enough, chance alone would often supply one. */
export function conclusionOf(grounds: Grounds): Pick<VariantResult, 'verdict' | 'decisive' | 'reasons'> {
  const { effects, measure, confidence, advice, lostTries, isFinished } = grounds;
  const deciding = effects.find((effect) => effect.measure === measure);
  const decisive = Boolean(deciding?.leans) && isFinished;
  const isWithheld = deciding && !deciding.leans && leanOf(measure, deciding.interval);
  const others = effects
    .filter((effect) => effect !== deciding && effect.leans)
    .map((effect) => `${effect.measure} ${differenceText(effect.measure, effect.difference)}`);
  const reasons = [
    deciding
      ? decidingReason(deciding, confidence)
      : `${capital(measure)} cannot be compared, because no task has a figure for it in both this variant and the control.`,
    ...(decisive ? ['That is decisive: no more runs are needed.'] : []),
    ...(isWithheld ? [lossReason(...lostTries)] : []),
    ...(advice ? [adviceReason(measure, advice)] : []),
    ...(others.length > 0 ? [`Also seen, but not weighed: ${others.join(', ')}.`] : []),
  ];
  return { verdict: deciding?.leans ?? 'not enough evidence', decisive, reasons };
}
