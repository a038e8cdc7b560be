import { plural } from '../../lib/text/printable.ts';
import type { Interval } from '../analysis.ts';
import { points } from '../figures.ts';
import { quoted } from '../findings/findings.ts';
import { MIN_SESSIONS } from '../statistics/interval.ts';
import { leanOf } from '../trial/measures.ts';
import type { Lean, MeasureName } from '../trial/result.ts';
import { lossReason, withCertainty } from '../trial/wording.ts';
import { CIRCUMSTANCES, type Comparison, type Contrast, type Grades, type Shift } from './comparison.ts';
import { type Faults, faultsOnlyIn } from './faults.ts';
import type { Sample } from './sample.ts';

/** One sentence of the reasons, and the conclusion that it speaks for, if any. */
interface Evidence {
  sentence: string;
  favours?: Lean | null;
  /** It rests on verdicts, whose rules change from release to release. */
  isJudged?: boolean;
}

const BOTH_WAYS = 'The evidence points both ways.';
const OTHER_RULES =
  'One side was saved by an earlier release, whose rules for verdicts could be the whole difference. Give its transcripts.';

function listed(names: string[]): string {
  const shown = names.length > 3 ? [...names.slice(0, 3), `${names.length - 3} more`] : [...names];
  const last = shown.pop() ?? '';
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

const named = (names: string[]) => listed(names.map((name) => quoted(name, 40)));

function faultEvidence(faults: Faults, favours: Lean): Evidence[] {
  const { repeating, unsatisfiable } = faults;
  const count = unsatisfiable.length;
  const [repeats, lines] =
    favours === 'better'
      ? ['stopped', `${plural(count, 'unsatisfiable line is', 'unsatisfiable lines are')} gone.`]
      : ['started', `${plural(count, 'line has', 'lines have')} become unsatisfiable.`];
  return [
    ...(repeating.length > 0 ? [{ sentence: `${named(repeating)} ${repeats} repeating.`, favours }] : []),
    ...(count > 0 ? [{ sentence: lines, favours, isJudged: true }] : []),
  ];
}

const sourcesOf = ({ repeating, unsatisfiable }: Faults) => [
  ...new Set([...repeating, ...unsatisfiable.map(({ source }) => source)]),
];

function doubtEvidence(faults: Faults, side: 'before' | 'after'): Evidence[] {
  const sources = sourcesOf(faults);
  const sentence = `A repeat or an unsatisfiable line of ${named(sources)} is on the ${side} side only, but the evidence is too thin to weigh.`;
  return sources.length > 0 ? [{ sentence }] : [];
}

function ofFaults(before: Sample, after: Sample, mix: Shift[]): Evidence[] {
  const isOtherWork = mix.some(({ kind }) => kind !== 'line');
  const [gone, come] = [faultsOnlyIn(before, after, isOtherWork), faultsOnlyIn(after, before, isOtherWork)];
  const shown = [
    ...faultEvidence(gone.shown, 'better'),
    ...faultEvidence(come.shown, 'worse'),
    ...doubtEvidence(gone.doubtful, 'before'),
    ...doubtEvidence(come.doubtful, 'after'),
  ];
  // Two rehearsals do the same work, so a new source is the tool's doing and no accident of use.
  if (before.rehearsed && after.rehearsed) return [...shown, ...faultEvidence(come.unmatched, 'worse')];
  const sources = sourcesOf(come.unmatched);
  const sentence = `Only the after side has ${named(sources)}, with a repeat or an unsatisfiable line, so that is not weighed.`;
  return sources.length > 0 ? [...shown, { sentence }] : shown;
}

const ofInterval = (moved: string, measure: MeasureName, interval: Interval | null): Evidence => ({
  sentence: withCertainty(moved, measure, interval),
  favours: leanOf(measure, interval),
});

function ofCompliance({ before, after, difference, alike }: Contrast, rehearsed: boolean): Evidence[] {
  if (!before && !after) return [];
  if (!before || !after) return [{ sentence: `The ${before ? 'after' : 'before'} side is a control, with no line.` }];
  if (rehearsed) return [{ sentence: 'Compliance is not weighed, because in a rehearsal it is 100% by construction.' }];
  if (difference === null)
    return [{ sentence: 'Compliance cannot be compared, because a side has no judged showing.' }];
  if (!alike)
    return [
      { sentence: 'Compliance cannot be compared: no line was judged on both sides in one project with one model.' },
    ];
  const moved = `${alike.difference === difference ? 'Compliance' : 'Like for like, compliance'} moved ${points(alike.difference)} points`;
  if (alike.interval) return [{ ...ofInterval(moved, 'compliance', alike.interval), isJudged: true }];
  const sessions = `${alike.before.sessions} and ${alike.after.sessions}; it takes ${MIN_SESSIONS} a side`;
  return [{ sentence: `${moved}, with too few sessions to tell (${sessions}).` }];
}

function ofGrades({ before, after, success, unpaired, modelsDiffer, lostTries }: Grades, mix: Shift[]): Evidence[] {
  if (before.graded + after.graded === 0) return [{ sentence: 'Success cannot be compared: no run was graded.' }];
  const leftOut = unpaired.length > 0 ? [{ sentence: `Left out, as only one side ran them: ${named(unpaired)}.` }] : [];
  if (!success)
    return [
      {
        sentence:
          'Success cannot be compared: no task has a graded run on both sides. Say with --task how runs pair up.',
      },
      ...leftOut,
    ];
  const moved = `Success moved ${points(success.difference)} points over ${plural(success.tasks, 'task')}`;
  if (modelsDiffer || mix.some(({ kind }) => kind === 'model')) {
    const sentence = `${moved}, which is not weighed, because the models differ. If you mean to compare them, add --across model.`;
    return [{ sentence }, ...leftOut];
  }
  if (lostTries) return [{ sentence: `${moved}. ${lossReason(...lostTries)}` }, ...leftOut];
  return [ofInterval(moved, 'success', success.interval), ...leftOut];
}

function ofMix(mix: Shift[]): Evidence[] {
  const kinds = [...new Set(mix.map(({ kind }) => kind))];
  if (kinds.length === 0) return [];
  const circumstances = CIRCUMSTANCES.filter((kind) => kinds.includes(kind));
  const wayOut = circumstances.length > 0 ? ` If you mean to compare across them, add --across ${circumstances}.` : '';
  return [
    { sentence: `The mix of ${listed(kinds.map((kind) => `${kind}s`))} changed, which is not weighed.${wayOut}` },
  ];
}

/** A fault counts where chance does not explain that one side lacks it, and a rate where its interval excludes 0. */
export function weigh(
  { overall, mix, outcomes }: Pick<Comparison, 'overall' | 'mix' | 'outcomes'>,
  [before, after]: [Sample, Sample],
): Pick<Comparison, 'verdict' | 'reasons'> {
  const evidence = [
    ...(outcomes ? ofGrades(outcomes, mix) : []),
    ...ofFaults(before, after, mix),
    ...ofCompliance(overall, before.rehearsed || after.rehearsed),
    ...ofMix(mix),
  ];
  const counting = evidence.filter(({ favours }) => favours);
  const [verdict, rival] = new Set(counting.map(({ favours }) => favours));
  const mayBeTheRules = before.partial !== after.partial && counting.every(({ isJudged }) => isJudged);
  const doubt = rival ? BOTH_WAYS : mayBeTheRules && verdict && OTHER_RULES;
  return {
    verdict: verdict && !doubt ? verdict : 'not enough evidence',
    reasons: [...evidence.map(({ sentence }) => sentence), ...(doubt ? [doubt] : [])],
  };
}
