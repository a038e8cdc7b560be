import { MEASURES } from '../../../../analyzer/trial/measures.ts';
import { MEASURE_NAMES, type MeasureName } from '../../../../analyzer/trial/result.ts';
import { confidenceText, differenceRange, differenceText } from '../../../../analyzer/trial/wording.ts';
import { type TrialData, toneOf } from '../../data.ts';
import { opener } from '../address.ts';
import { type Child, el, note, panel, section, small, tag } from '../dom.ts';
import { plot } from '../plot.ts';

/** Each measure has its own unit, and so its own axis, with no difference in the middle. */
function effectPanel({ variants, measure: deciding }: TrialData, measure: MeasureName): Child {
  const effects = variants.flatMap(({ name, effects: all }) =>
    all.filter((effect) => effect.measure === measure).map((effect) => ({ name, ...effect })),
  );
  if (effects.length === 0) return false;
  const ends = effects.flatMap(({ difference, interval }) => [difference, interval?.low ?? 0, interval?.high ?? 0]);
  const reach = Math.max(...ends.map(Math.abs)) || 1;
  const rows = effects.map(({ name, difference, interval, leans }) => ({
    label: opener({ open: measure, id: name }, name),
    value: difference,
    interval,
    text: [differenceText(measure, difference), small(differenceRange(measure, interval), leans && `, leans ${leans}`)],
    look: toneOf(leans),
  }));
  const sides = MEASURES[measure].better === 'higher' ? ['← worse', '0', 'better →'] : ['← better', '0', 'worse →'];
  return panel(
    el('h3', {}, measure, ' ', measure === deciding && tag('decides the verdict')),
    plot('dot', rows, { min: -reach, max: reach, ticks: sides }),
  );
}

export function effectsSection(data: TrialData): HTMLElement {
  const measures = new Set([data.measure, ...MEASURE_NAMES]);
  return section(
    'Effects',
    note(
      `The dot is a variant minus the control, ${data.variants[0]?.name}. The band is its ${confidenceText(data.confidence)} interval: where that crosses 0, the runs cannot tell.`,
    ),
    el(
      'div',
      { class: 'pair' },
      [...measures].map((measure) => effectPanel(data, measure)),
    ),
  );
}
