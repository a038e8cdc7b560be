import { plural } from '../../lib/text/printable.ts';
import { rounded } from '../statistics/numbers.ts';
import { ALPHA, type Observation, pairedDifference, pairsOf } from '../statistics/paired.ts';
import { adviceFor } from './advice.ts';
import { conclusionOf } from './conclusion.ts';
import { estimateOf } from './estimate.ts';
import { leanOf, MEASURES } from './measures.ts';
import {
  type Effect,
  type LostRun,
  MEASURE_NAMES,
  type MeasureName,
  type TrialResult,
  type TrialRun,
  type VariantResult,
} from './result.ts';

/** What was settled before any run. */
export interface Design {
  measure: MeasureName;
  tasks: string[];
  /** The first is the control. */
  variants: string[];
  /** For each task and variant. */
  runs: number;
}

const isShare = (measure: MeasureName) => MEASURES[measure].unit === 'share';

const observed = (runs: TrialRun[], measure: MeasureName): Observation[] =>
  runs.flatMap((run) => {
    const value = MEASURES[measure].of(run);
    return value === null ? [] : { task: run.task, value };
  });

function effectOf(control: TrialRun[], runs: TrialRun[], measure: MeasureName, alpha: number): Effect | null {
  const method = { share: isShare(measure), alpha };
  const found = pairedDifference(observed(control, measure), observed(runs, measure), method);
  if (!found) return null;
  const { difference, interval } = found;
  return { measure, difference, interval, leans: leanOf(measure, interval) };
}

function against(control: TrialRun[], runs: TrialRun[], { measure }: Design, alpha: number) {
  const effects = MEASURE_NAMES.flatMap((each) => effectOf(control, runs, each, alpha) ?? []);
  const deciding = effects.find((effect) => effect.measure === measure);
  const pairs = pairsOf(observed(control, measure), observed(runs, measure));
  const advice = deciding && !deciding.leans ? adviceFor(deciding, pairs, pairs.length, alpha) : null;
  return { effects, ...conclusionOf(effects, measure, 1 - alpha, advice), advice };
}

function figuresOf(runs: TrialRun[]): Pick<VariantResult, 'runs' | 'succeeded' | 'measures'> {
  const values = (measure: MeasureName) => observed(runs, measure).map(({ value }) => value);
  const checked = values('success');
  const measures = MEASURE_NAMES.map((measure) => [measure, estimateOf(values(measure), isShare(measure))]);
  return {
    runs: runs.length,
    succeeded: runs.length > 0 && checked.length === 0 ? null : checked.filter(Boolean).length,
    measures: Object.fromEntries(measures),
  };
}

function notesOn(runs: TrialRun[], planned: number): string[] {
  const count = (test: (run: TrialRun) => boolean) => runs.filter(test).length;
  const [late, declined] = [count((run) => run.timedOut), count((run) => run.declined > 0)];
  const notes = [
    runs.length < planned && `Only ${runs.length} of ${planned} runs are finished, so the verdicts are provisional.`,
    late > 0 && `The time limit ended ${plural(late, 'run')}, counted as the agent left things.`,
    declined > 0 &&
      `In ${plural(declined, 'run')} the agent was refused a call. If it needs that call, add it to \`trial.allow\`.`,
  ];
  return notes.filter((note) => note !== false);
}

/** Sets each variant against the control. The variants share the 5% of false alarms equally (Bonferroni). */
export function summariseTrial(design: Design, runs: TrialRun[], lost: LostRun[] = []): TrialResult {
  const { measure, tasks } = design;
  const alpha = ALPHA / (design.variants.length - 1);
  const runsOf = (name: string | undefined) => runs.filter(({ variant }) => variant === name);
  const control = runsOf(design.variants[0]);
  const variants = design.variants.map((name, at) => ({
    name,
    ...figuresOf(runsOf(name)),
    lost: lost.filter(({ variant }) => variant === name).length,
    ...(at === 0
      ? { effects: [], verdict: null, reasons: [], advice: null }
      : against(control, runsOf(name), design, alpha)),
  }));
  const planned = design.runs * tasks.length * variants.length;
  const notes = notesOn(runs, planned);
  return { version: 1, measure, confidence: rounded(1 - alpha), tasks, planned, variants, notes, runs, lost };
}
