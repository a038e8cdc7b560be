// Where a trial stands: which runs are finished, and whether they were made under the trial as it is now.
import { join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { OUTCOME } from '../analyzer/read/run-record.ts';
import type { Settings } from '../analyzer/settings.ts';
import { sum } from '../analyzer/statistics/numbers.ts';
import type { TrialResult, TrialRun } from '../analyzer/trial/result.ts';
import { summariseTrial } from '../analyzer/trial/summarise.ts';
import { plural } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Tokens } from '../vendors/timeline.ts';
import { figuresIn } from './measure.ts';
import { nameOf, type Plan, type Slot, slotsOf } from './plan.ts';
import type { Outcome, Results } from './results.ts';
import { TRANSCRIPT } from './session-files.ts';

export interface Finished {
  slot: Slot;
  outcome: Outcome;
}

export const totalOf = (tokens: Tokens | null): number => (tokens ? tokens.input + tokens.output : 0);

export const fingerprintsOf = (plan: Plan, { task, variant }: Slot): Outcome['fingerprints'] => ({
  task: task.fingerprint,
  variant: variant.fingerprint,
  agent: plan.agentFingerprint,
  project: variant.commit ? null : plan.state,
});

/** Each thing that has changed since a run was made, with the folders of the runs that it outdates. */
function changesSince({ slot, outcome: { fingerprints: then } }: Finished, plan: Plan): [string, string][] {
  const now = fingerprintsOf(plan, slot);
  const changes: [boolean, string, string][] = [
    [then.agent !== now.agent, 'The agent, or its allow, args or timeout,', '*'],
    [then.variant !== now.variant, `The variant "${slot.variant.name}"`, slot.variant.name],
    [then.task !== now.task, `The task "${slot.task.name}"`, `*/${slot.task.name}-<number>`],
  ];
  return changes.flatMap(([changed, what, folders]) => (changed ? [[what, folders]] : []));
}

/** Throws where a stored run answers another question than the config asks. Paid runs are never thrown away unasked. */
export function finishedIn(results: Results, plan: Plan): Finished[] {
  const finished = slotsOf(plan).flatMap((slot) => {
    const outcome = results.outcomeOf(slot);
    return outcome ? [{ slot, outcome }] : [];
  });
  const changes = [...new Map(finished.flatMap((each) => changesSince(each, plan)))];
  if (changes.length === 0) return finished;
  const rows = changes.map(
    ([what, folders]) => `${what} has changed since the runs in ${join(results.folder, folders)} were made.`,
  );
  const fix = 'Undo the change, give a new folder with --out, or delete those runs to have them made again.';
  throw new UserError([...rows, fix].join('\n'));
}

/** Lost runs cost tokens too. */
export const tokensSpent = (results: Results, plan: Plan): number =>
  sum(
    slotsOf(plan).map((slot) => totalOf(results.outcomeOf(slot)?.tokens ?? null) + (results.lossOf(slot)?.tokens ?? 0)),
  );

/** Any commit changes the project, so this is a warning and no refusal. */
export function projectNotes(finished: Finished[], plan: Plan): string[] {
  const older = finished.filter(
    ({ slot, outcome }) => outcome.fingerprints.project !== fingerprintsOf(plan, slot).project,
  );
  const made = plural(older.length, 'run was', 'runs were');
  return older.length > 0
    ? [`The project's files have changed since ${made} made. To measure them as they are, give a new --out.`]
    : [];
}

/** The result of the runs in a folder. Paths in it open from `cwd`. */
export async function resultIn(
  results: Results,
  plan: Plan,
  settings: Partial<Settings>,
  cwd: string,
): Promise<TrialResult> {
  const finished = finishedIn(results, plan);
  const runs: TrialRun[] = [];
  for (const { slot, outcome } of finished) {
    const { succeeded, timedOut, declined, seconds } = outcome;
    const folder = results.folderOf(slot);
    const transcript = relative(cwd, join(folder, TRANSCRIPT));
    const figures = await figuresIn(folder, settings);
    runs.push({ ...nameOf(slot), transcript, succeeded, timedOut, ...figures, declined, seconds });
  }
  const lost = slotsOf(plan).flatMap((slot) => {
    const loss = results.outcomeOf(slot) ? undefined : results.lossOf(slot);
    return loss ? [{ ...nameOf(slot), reason: loss.reason }] : [];
  });
  const [tasks = [], variants = []] = [plan.tasks, plan.variants].map((all) => all.map(({ name }) => name));
  const result = summariseTrial({ measure: plan.measure, runs: plan.runs, tasks, variants }, runs, lost);
  const strays = globSync(`*/*/${OUTCOME}`, { cwd: results.folder }).length - finished.length;
  const left = `Left out: ${plural(strays, 'run')} in the folder that this trial does not ask for, or that lack a file.`;
  return { ...result, notes: [...result.notes, ...projectNotes(finished, plan), ...(strays > 0 ? [left] : [])] };
}
