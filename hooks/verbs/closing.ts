import type { Verb } from '../../config/flow.ts';
import { oneLine } from '../../text/printable.ts';
import type { Said, Seen } from '../flow/seen.ts';
import { stageStatus, stepOf, stepText } from '../flow/step.ts';
import { lineFor } from '../flow/template.ts';
import { cliOf, type Project } from '../project.ts';

const MOST_IN_A_ROW = 2;

export interface Run {
  project: Project;
  verb: Verb;
  /** Undefined when no subject is in progress. */
  name: string | undefined;
  /** Undefined where no session can be told. */
  seen: Seen | undefined;
}

function unlessRepeated({ seen }: Run, said: Said, brief: string): string {
  if (seen && seen.speakers(said).filter((by) => by === 'verb').length >= MOST_IN_A_ROW) return brief;
  seen?.add(said, 'verb');
  return said.text;
}

export function warnings({ project, verb, name }: Run): string[] {
  if (name === undefined) return [];
  return (project.config.stages ?? [])
    .filter((stage) => verb.warn?.includes(stage.name))
    .map((stage) => stageStatus(project, stage, name))
    .filter(({ state }) => state !== 'done')
    .map(({ stage, why }) => `warning: ${oneLine(stage)} is not done: ${why}`);
}

export function afterSuccess(run: Run): string[] {
  const step = stepOf(run.project, run.name);
  if (step.state === 'idle') return [];
  if (step.state === 'done') {
    run.seen?.add(step, 'verb');
    return [step.text];
  }
  return [unlessRepeated(run, step, `still open: ${step.why} (\`${cliOf(run.project)} next\` has the step)`)];
}

/** A failure never names the next stage. */
export function afterFailure(run: Run, why: string): string[] {
  if (!run.verb.fix) return [];
  const text = stepText(why, lineFor(run.verb.fix, run.name ?? ''));
  const said = { subject: run.name ?? null, text, fact: null };
  return [unlessRepeated(run, said, `still failing: ${why}, and the same fix applies`)];
}
