import { plural } from '../../lib/text/printable.ts';
import { lossesCouldExplain } from '../statistics/losses.ts';
import { rounded } from '../statistics/numbers.ts';
import { ALPHA, type Observation, pairedDifference, pairsOf } from '../statistics/paired.ts';
import { adviceFor } from './advice.ts';
import { conclusionOf } from './conclusion.ts';
import { estimateOf } from './estimate.ts';
import { leanOf, MEASURES } from './measures.ts';
import {
  type Effect,
  type LostRun,
  type LostTry,
  MEASURE_NAMES,
  type MeasureName,
  type TrialResult,
  type TrialRun,
  type VariantResult,
} from './result.ts';
import { runLabel } from './wording.ts';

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

/** What one variant did. */
interface Arm {
  runs: TrialRun[];
  lostTries: LostTry[];
}

function effectOf(control: Arm, variant: Arm, measure: MeasureName, alpha: number): Effect | null {
  const method = { share: isShare(measure), alpha };
  const sideOf = ({ runs, lostTries }: Arm) => ({
    runs: observed(runs, measure),
    lost: lostTries.map(({ task }) => task),
  });
  const [before, after] = [sideOf(control), sideOf(variant)];
  const found = pairedDifference(before.runs, after.runs, method);
  if (!found) return null;
  const { difference, interval } = found;
  const leans = leanOf(measure, interval);
  return { measure, difference, interval, leans: leans && lossesCouldExplain(before, after, method) ? null : leans };
}

function against(control: Arm, variant: Arm, { measure, runs, tasks }: Design, alpha: number) {
  const effects = MEASURE_NAMES.flatMap((each) => effectOf(control, variant, each, alpha) ?? []);
  const deciding = effects.find((effect) => effect.measure === measure);
  const pairs = pairsOf(observed(control.runs, measure), observed(variant.runs, measure));
  const lacksRuns = deciding && !leanOf(measure, deciding.interval);
  const advice = lacksRuns ? adviceFor(deciding, pairs, pairs.length, alpha) : null;
  const isFinished = [control, variant].every((arm) => arm.runs.length >= runs * tasks.length);
  const lostTries: [number, number] = [control.lostTries.length, variant.lostTries.length];
  return {
    effects,
    ...conclusionOf({ effects, measure, confidence: 1 - alpha, advice, lostTries, isFinished }),
    advice,
  };
}

/** The last try of each run that is still missing. */
function stillLost(lostTries: LostTry[], runs: TrialRun[]): LostRun[] {
  const last = new Map(lostTries.map(({ tokens: _, ...lost }) => [runLabel(lost), lost]));
  for (const run of runs) last.delete(runLabel(run));
  return [...last.values()];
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
    runs.length < planned && `Only ${runs.length} of ${planned} runs are finished, so the conclusions are provisional.`,
    late > 0 && `The time limit ended ${plural(late, 'run')}, counted as the agent left things.`,
    declined > 0 &&
      `In ${plural(declined, 'run')} the agent was refused a call. If it needs that call, add it to \`trial.allow\`.`,
  ];
  return notes.filter((note) => note !== false);
}

/** Sets each variant against the control. The variants share the 5% of false alarms equally (Bonferroni). */
export function summariseTrial(design: Design, runs: TrialRun[], lostTries: LostTry[] = []): TrialResult {
  const { measure, tasks } = design;
  const alpha = ALPHA / (design.variants.length - 1);
  const lost = stillLost(lostTries, runs);
  const armOf = (name: string | undefined): Arm => ({
    runs: runs.filter(({ variant }) => variant === name),
    lostTries: lostTries.filter(({ variant }) => variant === name),
  });
  const control = armOf(design.variants[0]);
  const variants = design.variants.map((name, at) => ({
    name,
    ...figuresOf(armOf(name).runs),
    lost: lost.filter(({ variant }) => variant === name).length,
    lostTries: armOf(name).lostTries.length,
    ...(at === 0
      ? { effects: [], verdict: null, decisive: false, reasons: [], advice: null }
      : against(control, armOf(name), design, alpha)),
  }));
  const planned = design.runs * tasks.length * variants.length;
  const notes = notesOn(runs, planned);
  return {
    version: 1,
    measure,
    confidence: rounded(1 - alpha),
    tasks,
    planned,
    variants,
    notes,
    runs,
    lost,
    lostTries,
  };
}
