import { fraction } from '../../../../analyzer/figures.ts';
import { MEASURES } from '../../../../analyzer/trial/measures.ts';
import { MEASURE_NAMES, type MeasureName, type TrialRun } from '../../../../analyzer/trial/result.ts';
import { valueText } from '../../../../analyzer/trial/wording.ts';
import { plural } from '../../../../lib/text/printable.ts';
import type { Section } from '../../../sections.ts';
import type { TrialData } from '../../data.ts';
import { opener, type View } from '../address.ts';
import { type Child, el, note, panel, section } from '../dom.ts';
import type { Evidence, Page } from '../drawer.ts';
import { table } from '../table.ts';
import { effectsSection } from './effects.ts';

function score(run: TrialRun, measure: MeasureName): string {
  const value = MEASURES[measure].of(run);
  if (measure === 'compliance') return fraction(run.compliance);
  if (measure !== 'success') return value === null ? '-' : valueText(measure, value);
  const outcome = value === null ? 'not checked' : value ? '✓ yes' : '✕ no';
  return run.timedOut ? `${outcome}, timed out` : outcome;
}

const runTable = (runs: TrialRun[], size: number): Child =>
  table(
    ['run', ...MEASURE_NAMES],
    runs,
    (run) => [
      [el('b', {}, `${run.variant}/${run.task}-${run.run}`), el('span', { class: 'text' }, run.transcript)],
      ...MEASURE_NAMES.map((measure) => score(run, measure)),
    ],
    size,
  );

/** Each cell leads to the runs that it sums up. */
function linked({ title, head, rows, note: words }: Section, targetOf: (row: string, column: number) => Partial<View>) {
  const cellsOf = ([name = '', ...cells]: string[]) => [
    name,
    ...cells.map((cell, column) => (cell === '-' ? cell : opener(targetOf(name, column), cell))),
  ];
  return section(title, panel(table(head, rows, cellsOf), words && note(words)));
}

/** `open` is a measure or `runs`, `id` a variant, and `from` a task. */
function runsBehind({ runs }: TrialData, { open, id, from }: View): Evidence {
  const measure = MEASURE_NAMES.find((name) => name === open);
  const counted = runs.filter(
    (run) => run.variant === id && (!from || run.task === from) && (!measure || MEASURES[measure].of(run) !== null),
  );
  return {
    title: `${plural(counted.length, 'run')} of ${id}${from && ` on ${from}`}${measure ? `, behind its ${measure}` : ''}`,
    body: [
      runTable(counted, 25),
      note('For what an agent saw and did: ', el('code', {}, 'nextline analyze <transcript> -o run.html')),
    ],
  };
}

/** The page of `trial`. */
export function trialPage(data: TrialData): Page {
  const variantAt = (column: number) => data.variants[column]?.name;
  return {
    overview: [
      effectsSection(data),
      linked(data.figures, (open, column) => ({ open, id: variantAt(column) })),
      linked(data.tasks, (from, column) => ({ open: data.measure, id: variantAt(column), from })),
      section('Runs', panel(runTable(data.runs, 10))),
    ],
    evidenceOf: (view) => runsBehind(data, view),
  };
}
