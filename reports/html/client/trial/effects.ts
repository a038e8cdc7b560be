import { MEASURES } from '../../../../analyzer/trial/measures.ts';
import { MEASURE_NAMES, type MeasureName, type TrialResult } from '../../../../analyzer/trial/result.ts';
import { confidenceText, differenceRange, differenceText } from '../../../../analyzer/trial/wording.ts';
import { toneOf } from '../../data.ts';
import { opener } from '../address.ts';
import { effectChart } from '../charts/effects.ts';
import { type Child, el, note, pair, panel, section, tag } from '../dom.ts';
import { table } from '../table.ts';

/** Each measure has its own unit, and so its own axis, with no difference in the middle. */
function effectPanel({ variants, measure: deciding, confidence }: TrialResult, measure: MeasureName): Child {
  const decides = measure === deciding;
  const rows = variants.flatMap(({ name, effects, verdict, decisive }) =>
    effects
      .filter((effect) => effect.measure === measure)
      .map(({ difference, interval, leans }) => {
        const tone = toneOf(decides ? verdict : leans);
        const sureness = leans ? (decisive ? ', decisively' : ', so far') : '';
        const seen = leans ? `${leans}, but not weighed` : 'no clear difference';
        return {
          label: name,
          difference,
          interval,
          tone: tone === 'plain' ? 'accent' : tone,
          conclusion: decides ? `${verdict}${sureness}` : seen,
          text: `${differenceText(measure, difference)} (${differenceRange(measure, interval)})`,
          target: { open: `effect ${measure}`, id: name },
        };
      }),
  );
  if (rows.length === 0) return false;
  const head = ['Variant', 'Difference', `${confidenceText(confidence)} interval`, decides ? 'Conclusion' : 'Seen'];
  return panel(
    el('h3', {}, measure, ' ', decides && tag('decides')),
    effectChart(`The effect on ${measure}`, rows, MEASURES[measure].better),
    table(head, rows, ({ label, target, difference, interval, conclusion }) => [
      opener(target, label),
      differenceText(measure, difference),
      differenceRange(measure, interval),
      decides ? el('b', {}, conclusion) : el('span', { class: 'wraps' }, conclusion),
    ]),
  );
}

export function effectsSection(result: TrialResult): Child {
  const panels = [...new Set([result.measure, ...MEASURE_NAMES])].map((measure) => effectPanel(result, measure));
  const about = `The dot is a variant against the control, ${result.variants[0]?.name}. The band is its ${confidenceText(result.confidence)} interval: where that crosses 0, the runs cannot tell.`;
  return panels.some(Boolean) && section('Effects', note(about), pair(panels));
}
