// The lines that end a verb's output, whether nextline ran the verb or the user's own CLI did.
import { oneLine } from '../../lib/text/printable.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { callingSession } from '../calling-agent.ts';
import { keepGiven } from '../flow/given.ts';
import { noteRun, type Start } from '../flow/runs.ts';
import { type Said, Seen } from '../flow/seen.ts';
import { flowStep, noStep, ownStep, type Step, stageStatus, stepText } from '../flow/step.ts';
import type { OwnLines } from '../flow/step-command.ts';
import { linesFor } from '../flow/values.ts';
import { NESTED } from '../programs.ts';
import { cliOf, type Project } from '../project.ts';
import { attempt } from '../state/store.ts';

const MOST_IN_A_ROW = 2;

export interface Run {
  project: Project;
  verb: string;
  /** Undefined when no subject is in progress. */
  name: string | undefined;
  exit: number;
  /** It was told to stop, so its failure is nothing to fix. */
  interrupted: boolean;
  /** False for a run that did no work, such as one that printed its help. */
  counts: boolean;
  seconds?: number;
  start?: Start;
  /** The line that the user's own code gave, or null where it said that there is none. */
  given?: OwnLines | null | undefined;
}

const settingsOf = ({ project, verb }: Run) => project.config.verbs?.[verb];

/** `seen` is undefined where no session can be told. */
function unlessRepeated({ verb }: Run, seen: Seen | undefined, said: Said, brief: string): string {
  if (seen && seen.speakers(said).filter((by) => by === 'verb').length >= MOST_IN_A_ROW) return brief;
  seen?.addUnsure(said, verb);
  return said.text;
}

function record({ project, verb, name, exit, counts, start }: Run): string[] {
  try {
    if (counts && name !== undefined && !project.isBare) noteRun(project, verb, name, exit === 0, start);
    return [];
  } catch (error) {
    return [`warning: this run was not recorded. ${causeOf(error)}`];
  }
}

function warnings(run: Run): string[] {
  const { project, name } = run;
  if (name === undefined) return [];
  return (project.config.stages ?? [])
    .filter((stage) => settingsOf(run)?.warn?.includes(stage.name))
    .map((stage) => stageStatus(project, stage, name))
    .filter(({ state }) => state !== 'done')
    .map(({ stage, why }) => `warning: ${oneLine(stage)} is not done: ${why}`);
}

function stepLines(run: Run, step: Step, seen: Seen | undefined): string[] {
  if (step.state === 'idle') {
    seen?.pause(step);
    return [];
  }
  if (step.state === 'done') {
    seen?.add(step, 'verb');
    return [step.text];
  }
  const brief = `still open: ${step.why ?? 'the same as before'} (\`${cliOf(run.project)} next\` has the step)`;
  return [unlessRepeated(run, seen, step, brief)];
}

function afterGiven(run: Run, given: OwnLines, seen: Seen | undefined): string[] {
  const { project, name } = run;
  attempt(() => keepGiven(project, name, { ...given, over: flowStep(project, name).text }));
  return stepLines(run, ownStep(project, name, given), seen);
}

function afterSuccess(run: Run, seen: Seen | undefined): string[] {
  attempt(() => keepGiven(run.project, run.name, undefined));
  if (run.given === null) return stepLines(run, noStep(run.project, run.name, 'the verb gave no step'), seen);
  try {
    return stepLines(run, flowStep(run.project, run.name), seen);
  } catch (error) {
    // The verb has done its work, whatever the step command does.
    if (error instanceof UserError) return [`warning: ${error.message}`];
    throw error;
  }
}

/** A failure never names the next stage. */
function afterFailure(run: Run, seen: Seen | undefined): string[] {
  const fix = settingsOf(run)?.fix;
  if (!fix) return [];
  const failure = `${oneLine(run.verb)} exited with ${run.exit}`;
  const { why, next } = linesFor(run.project, { why: failure, next: fix }, run.name ?? '');
  const said = { subject: run.name ?? null, text: stepText(why, next), fact: null };
  return [unlessRepeated(run, seen, said, `still failing: ${failure}, and the same fix applies`)];
}

function outcome({ verb, exit, seconds }: Run): string {
  const details = [
    ...(exit === 0 ? [] : [`exit ${exit}`]),
    ...(seconds === undefined ? [] : [`${seconds.toFixed(1)}s`]),
  ];
  return `${oneLine(verb)} ${exit === 0 ? 'ok' : 'FAILED'}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

function advice(run: Run, env: NodeJS.ProcessEnv): string[] {
  const { project, given } = run;
  if (run.interrupted) return [];
  // Whoever runs this command reads its line, and keeps the count.
  if (env[NESTED]) return given ? [stepText(given.why, given.next)] : [];
  const session = callingSession(project, env);
  const seen = session ? new Seen(project, session) : undefined;
  if (given) return [...warnings(run), ...afterGiven(run, given, seen)];
  return [...warnings(run), ...(run.exit === 0 ? afterSuccess : afterFailure)(run, seen)];
}

/** Records a run for `ran`, and gives the lines to print. */
export const close = (run: Run, env: NodeJS.ProcessEnv): string =>
  `${[...record(run), ...advice(run, env), outcome(run)].join('\n')}\n`;
