import type { Tokens } from '../../vendors/timeline.ts';
import { lossesCouldExplain } from '../statistics/losses.ts';
import { mean } from '../statistics/numbers.ts';
import { pairedDifference } from '../statistics/paired.ts';
import type { Circumstance, GradedSide, Grades } from './comparison.ts';
import { hasMixChanged } from './mix.ts';
import type { Run } from './runs.ts';

const gradesOf = (runs: Run[]) =>
  runs.flatMap(({ task, succeeded }) => (succeeded === null ? [] : { task, value: Number(succeeded) }));

const lostIn = (runs: Run[]) =>
  runs.flatMap(({ task, lostTries = 0 }) => Array.from({ length: lostTries }, () => task));

const modelsOf = (runs: Run[]) => runs.flatMap(({ model }) => model ?? []);

function sideOf(runs: Run[]): GradedSide {
  const measured = runs.flatMap(({ tokens }) => tokens ?? []);
  const meanOf = (kind: keyof Tokens) =>
    measured.length > 0 ? Math.round(mean(measured.map((tokens) => tokens[kind]))) : null;
  return {
    runs: runs.length,
    graded: gradesOf(runs).length,
    succeeded: runs.filter(({ succeeded }) => succeeded).length,
    inputTokens: meanOf('input'),
    outputTokens: meanOf('output'),
  };
}

export function gradesBetween(before: Run[], after: Run[], across: Circumstance[]): Grades {
  const [old, fresh] = [gradesOf(before), gradesOf(after)];
  const [oldTasks, freshTasks] = [new Set(old.map(({ task }) => task)), new Set(fresh.map(({ task }) => task))];
  const unpaired = [...oldTasks, ...freshTasks].filter((task) => oldTasks.has(task) !== freshTasks.has(task));
  const [oldLost, freshLost] = [lostIn(before), lostIn(after)];
  const isInDoubt = lossesCouldExplain({ runs: old, lost: oldLost }, { runs: fresh, lost: freshLost }, { share: true });
  return {
    before: sideOf(before),
    after: sideOf(after),
    success: pairedDifference(old, fresh, { share: true }),
    unpaired: unpaired.sort(),
    modelsDiffer: !across.includes('model') && hasMixChanged(modelsOf(before), modelsOf(after)),
    ...(isInDoubt && { lostTries: [oldLost.length, freshLost.length] }),
  };
}
