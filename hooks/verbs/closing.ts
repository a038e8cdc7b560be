// The lines that end a verb's output, whether nextline ran the verb or the user's own CLI did.
import { mask } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import { callingAgent } from '../calling-agent.ts';
import { noteRun } from '../flow/runs.ts';
import { type Said, Seen } from '../flow/seen.ts';
import { stageStatus, stepOf, stepText } from '../flow/step.ts';
import { linesFor } from '../flow/values.ts';
import { NESTED } from '../programs.ts';
import { cliOf, type Project } from '../project.ts';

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
}

const settingsOf = ({ project, verb }: Run) => project.config.verbs?.[verb];

/** `seen` is undefined where no session can be told. */
function unlessRepeated(seen: Seen | undefined, said: Said, brief: string): string {
  if (seen && seen.speakers(said).filter((by) => by === 'verb').length >= MOST_IN_A_ROW) return brief;
  seen?.add(said, 'verb');
  return said.text;
}

function record({ project, verb, name, exit, counts }: Run): string[] {
  try {
    if (counts && name !== undefined) noteRun(project, verb, name, exit === 0);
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

function afterSuccess({ project, name }: Run, seen: Seen | undefined): string[] {
  const step = stepOf(project, name);
  if (step.state === 'idle') return [];
  if (step.state === 'done') {
    seen?.add(step, 'verb');
    return [step.text];
  }
  return [unlessRepeated(seen, step, `still open: ${step.why} (\`${cliOf(project)} next\` has the step)`)];
}

/** A failure never names the next stage. */
function afterFailure(run: Run, seen: Seen | undefined): string[] {
  const fix = settingsOf(run)?.fix;
  if (!fix) return [];
  const failure = `${oneLine(run.verb)} exited with ${run.exit}`;
  const { why, next } = linesFor(run.project, { why: failure, next: fix }, run.name ?? '');
  const said = { subject: run.name ?? null, text: stepText(why, next), fact: null };
  return [unlessRepeated(seen, said, `still failing: ${failure}, and the same fix applies`)];
}

function outcome({ verb, exit, seconds }: Run): string {
  const details = [
    ...(exit === 0 ? [] : [`exit ${exit}`]),
    ...(seconds === undefined ? [] : [`${seconds.toFixed(1)}s`]),
  ];
  return `${oneLine(verb)} ${exit === 0 ? 'ok' : 'FAILED'}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

/** Records a run for `ran`, and gives the lines to print. */
export function close(run: Run, env: NodeJS.ProcessEnv): string {
  const lines = record(run);
  if (!env[NESTED] && !run.interrupted) {
    const session = callingAgent(run.project, env)?.session;
    const seen = session ? new Seen(run.project, session) : undefined;
    lines.push(...warnings(run), ...(run.exit === 0 ? afterSuccess : afterFailure)(run, seen));
  }
  return `${mask([...lines, outcome(run)].join('\n'))}\n`;
}
