import type { Stage } from '../../config/flow.ts';
import { mask } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { callingSession } from '../calling-agent.ts';
import { remembered } from '../checkout.ts';
import { findProject, openProject, type Project } from '../project.ts';
import { check } from './conditions.ts';
import { givenLines } from './given.ts';
import { Seen } from './seen.ts';
import { commandLines, type OwnLines } from './step-command.ts';
import { chooseSubject } from './subjects.ts';
import { withName } from './template.ts';
import { linesFor } from './values.ts';

export interface StageStatus {
  stage: string;
  state: 'done' | 'next' | 'waiting';
  /** What the stage's condition found. */
  fact: string;
  why: string;
  next: string | null;
  waitsOn: string | null;
}

/** Where a subject stands. `idle`: no subject is in progress, or nothing gives a step. */
export interface Step {
  subject: string | null;
  state: StageStatus['state'] | 'idle';
  stage: string | null;
  fact: string | null;
  why: string | null;
  next: string | null;
  waitsOn: string | null;
  /** The lines to print. */
  text: string;
}

export function stageStatus(project: Project, stage: Stage, name: string): StageStatus {
  const checked = remembered(project, `stage ${stage.name}/${name}`, () => check(stage.done, { project, name }));
  const found = mask(checked.fact);
  const fact = oneLine(withName(found, name));
  const status = { stage: stage.name, fact, why: fact, next: null, waitsOn: null };
  if (checked.met) return { ...status, state: 'done' };
  const given = {
    why: checked.why ?? stage.why ?? found,
    next: checked.next ?? stage.next ?? checked.advice ?? '',
  };
  // A condition's own line is work that comes before the wait.
  const waitsOn = checked.next ? undefined : stage.waitsOn;
  const { why, next } = linesFor(project, waitsOn ? { ...given, next: '' } : given, name);
  if (waitsOn) return { ...status, state: 'waiting', why, waitsOn: oneLine(waitsOn) };
  return { ...status, state: 'next', why, next };
}

/** Every stage, in order. */
export const stagesOf = (project: Project, name: string): StageStatus[] =>
  (project.config.stages ?? []).map((stage) => stageStatus(project, stage, name));

export const stepText = (why: string | null, next: string): string => `${why ? `why: ${why}\n` : ''}next: ${next}`;

export const hasFlow = ({ stages, step }: Project['config']): boolean => Boolean(stages?.length || step);

const blankStep = ({ config }: Project, name: string | undefined) => ({
  subject: (config.subject && name) || null,
  stage: null,
  fact: null,
  why: null,
  next: null,
  waitsOn: null,
});

export function noStep(project: Project, name: string | undefined, reason: string): Step {
  return { ...blankStep(project, name), state: 'idle', text: `idle: ${reason}` };
}

/** The step that the user's own code has named. */
export function ownStep(project: Project, name: string | undefined, { why, next }: OwnLines): Step {
  return { ...blankStep(project, name), state: 'next', why, next, text: stepText(why, next) };
}

/** The step by the config: what its command says, or the first stage that is not done. */
export function flowStep(project: Project, name: string | undefined): Step {
  const { stages = [], step, subject: pattern } = project.config;
  const none = blankStep(project, name);
  const { subject } = none;
  const idle = (reason: string) => noStep(project, name, reason);
  if (!hasFlow(project.config)) return idle('there are no stages, and no verb has given a step');
  if (name === undefined) return idle(`no ${pattern} is in progress. Give a name to start one`);
  if (step) {
    const lines = commandLines(project, step, name);
    return lines ? ownStep(project, name, lines) : idle('the step command gives no step');
  }
  for (const stage of stages) {
    const status = stageStatus(project, stage, name);
    if (status.state === 'done') continue;
    const { why, next, waitsOn } = status;
    const text =
      next === null ? `why: ${why}\nwaiting: on ${waitsOn}, for ${oneLine(stage.name)}` : stepText(why, next);
    return { subject, ...status, text };
  }
  return { ...none, state: 'done', text: `done: every stage ${subject ? `of ${oneLine(subject)} ` : ''}is met` };
}

/** The line that the last verb gave stands until the config's own step moves. */
export function stepOf(project: Project, name: string | undefined): Step {
  const [step, given] = [flowStep(project, name), givenLines(project, name)];
  return given?.over === step.text ? ownStep(project, name, given) : step;
}

export interface StepOptions {
  cwd?: string;
  /** The subject. The default is the one in progress. */
  name?: string | undefined;
  env?: NodeJS.ProcessEnv;
}

/** The next step of the project that `cwd` is in. It is taken to be printed, so the prompt hook will not repeat it. */
export function nextStep({ cwd = process.cwd(), name, env = process.env }: StepOptions = {}): Step {
  const project = findProject(cwd) ?? openProject(cwd);
  const step = stepOf(project, chooseSubject(project, name, cwd));
  const session = callingSession(project, env);
  if (session && step.state !== 'idle') new Seen(project, session).add(step, 'asked');
  return step;
}
