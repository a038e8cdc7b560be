// Where a trial stands: which runs are finished, and whether they were made under the trial as it is now.
import { join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { OUTCOME } from '../analyzer/read/run-record.ts';
import type { Settings } from '../analyzer/settings.ts';
import { sum } from '../analyzer/statistics/numbers.ts';
import type { LostTry, TrialResult, TrialRun } from '../analyzer/trial/result.ts';
import { summariseTrial } from '../analyzer/trial/summarise.ts';
import { plural } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Tokens } from '../vendors/timeline.ts';
import { figuresIn, readingOf } from './measure.ts';
import { nameOf, type Plan, type Slot, slotsOf } from './plan.ts';
import type { Results, StoredRun } from './results.ts';
import { TRANSCRIPT } from './session-files.ts';

export interface Finished {
  slot: Slot;
  outcome: StoredRun;
}

export const totalOf = (tokens: Tokens | null): number => (tokens ? tokens.input + tokens.output : 0);

export const fingerprintsOf = (plan: Plan, { task, variant }: Slot): StoredRun['fingerprints'] => ({
  task: task.fingerprint,
  variant: variant.fingerprint,
  agent: plan.agentFingerprint,
  project: variant.commit ? null : plan.state,
});

/** Each thing that has changed since a run was made, with the folders of the runs that it outdates. */
function changesSince(then: StoredRun['fingerprints'], slot: Slot, plan: Plan): [string, string][] {
  const now = fingerprintsOf(plan, slot);
  const changes: [boolean, string, string][] = [
    [then.agent !== now.agent, 'The agent, or its allow, args, personal or timeout,', '*'],
    [then.variant !== now.variant, `The variant "${slot.variant.name}"`, slot.variant.name],
    [then.task !== now.task, `The task "${slot.task.name}"`, `*/${slot.task.name}-<number>`],
  ];
  return changes.flatMap(([changed, what, folders]) => (changed ? [[what, folders]] : []));
}

/** Throws where a stored run answers another question than the config asks. Paid runs are never thrown away unasked. */
export function finishedIn(results: Results, plan: Plan): Finished[] {
  const finished = slotsOf(plan).flatMap((slot) => {
    const outcome = results.runOf(slot);
    return outcome ? [{ slot, outcome }] : [];
  });
  const changes = [...new Map(finished.flatMap(({ slot, outcome }) => changesSince(outcome.fingerprints, slot, plan)))];
  if (changes.length === 0) return finished;
  const rows = changes.map(
    ([what, folders]) => `${what} has changed since the runs in ${join(results.folder, folders)} were made.`,
  );
  const fix = 'Undo the change, give a new folder with --out, or delete those runs to have them made again.';
  throw new UserError([...rows, fix].join('\n'));
}

/** Lost tries cost tokens too. */
export const tokensSpent = (results: Results, plan: Plan): number =>
  sum(
    slotsOf(plan).flatMap((slot) => [
      totalOf(results.runOf(slot)?.tokens ?? null),
      ...results.lostTriesOf(slot).map(({ tokens }) => tokens),
    ]),
  );

/** A try that was lost before its task, its variant or the agent was changed, as to mend a setup, is of another trial. */
export const lostTriesOf = (results: Results, slot: Slot, plan: Plan): LostTry[] =>
  results
    .lostTriesOf(slot)
    .filter(({ fingerprints }) => !fingerprints || changesSince(fingerprints, slot, plan).length === 0)
    .map(({ reason, tokens }) => ({ ...nameOf(slot), reason, tokens }));

/** Any commit changes the project, so these are warnings and no refusal. */
export function projectNotes(finished: Finished[], plan: Plan): string[] {
  const count = (test: (each: Finished) => boolean) => finished.filter(test).length;
  const older = count(({ slot, outcome }) => outcome.fingerprints.project !== fingerprintsOf(plan, slot).project);
  const personal = count(({ outcome }) => 'name' in plan.agent && outcome.personal === undefined);
  const made = (runs: number) => `${plural(runs, 'run was', 'runs were')} made`;
  const notes = [
    older > 0 &&
      `The project's files have changed since ${made(older)}. To measure them as they are, give a new --out.`,
    personal > 0 &&
      `${made(personal)} with a person's own hooks and plugins. To measure the project alone, give a new --out.`,
  ];
  return notes.filter((note) => note !== false);
}

async function measured(
  results: Results,
  { slot, outcome }: Finished,
  settings: Partial<Settings>,
  cwd: string,
): Promise<TrialRun> {
  const { succeeded, check, timedOut, tokens, declined, seconds, unmasked } = outcome;
  const folder = results.folderOf(slot);
  const { showings, compliance, repeats, calls } =
    unmasked?.reading === readingOf(settings) ? unmasked : await figuresIn(folder, settings);
  const transcript = relative(cwd, join(folder, TRANSCRIPT));
  return {
    ...nameOf(slot),
    transcript,
    succeeded,
    check,
    timedOut,
    showings,
    compliance,
    repeats,
    calls,
    tokens,
    declined,
    seconds,
  };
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
  for (const each of finished) runs.push(await measured(results, each, settings, cwd));
  const slots = slotsOf(plan);
  const lostTries = slots.flatMap((slot) => lostTriesOf(results, slot, plan));
  const [tasks = [], variants = []] = [plan.tasks, plan.variants].map((all) => all.map(({ name }) => name));
  const result = summariseTrial({ measure: plan.measure, runs: plan.runs, tasks, variants }, runs, lostTries);
  const strays = globSync(`*/*/${OUTCOME}`, { cwd: results.folder }).length - finished.length;
  const outdated = slots.flatMap((slot) => results.lostTriesOf(slot)).length - lostTries.length;
  const leftOut = [
    strays > 0 &&
      `Left out: ${plural(strays, 'run')} in the folder that this trial does not ask for, or that lack a file.`,
    outdated > 0 &&
      `Left out: ${plural(outdated, 'try', 'tries')} lost before a task, a variant or the agent was changed.`,
  ].filter((note) => note !== false);
  return { ...result, notes: [...result.notes, ...projectNotes(finished, plan), ...leftOut] };
}
