import type { Stage } from '../../config/flow.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { callingAgent } from '../calling-agent.ts';
import { remembered } from '../checkout.ts';
import { openProject, type Project } from '../project.ts';
import { check } from './conditions.ts';
import { Seen } from './seen.ts';
import { chooseSubject, REPOSITORY } from './subjects.ts';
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

/** Where a subject stands. `idle`: no subject is in progress, or there are no stages. */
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
  const finding = remembered(project, `stage ${stage.name}/${name}`, () => check(stage.done, { project, name }));
  const fact = oneLine(withName(finding.fact, name));
  const status = { stage: stage.name, fact, why: fact, next: null, waitsOn: null };
  if (finding.met) return { ...status, state: 'done' };
  const given = {
    why: finding.why ?? stage.why ?? finding.fact,
    next: finding.next ?? stage.next ?? finding.advice ?? '',
  };
  const { why, next } = linesFor(project, stage.waitsOn ? { ...given, next: '' } : given, name);
  if (stage.waitsOn) return { ...status, state: 'waiting', why, waitsOn: oneLine(stage.waitsOn) };
  return { ...status, state: 'next', why, next };
}

/** Every stage, in order. */
export const stagesOf = (project: Project, name: string): StageStatus[] =>
  (project.config.stages ?? []).map((stage) => stageStatus(project, stage, name));

export const stepText = (why: string, next: string): string => `why: ${why}\nnext: ${next}`;

/** The one place that knows the order: the first stage that is not done is the step. */
export function stepOf(project: Project, name: string | undefined): Step {
  const { stages = [], subject: pattern } = project.config;
  const subject = name === undefined || name === REPOSITORY ? null : name;
  const none = { subject, stage: null, fact: null, why: null, next: null, waitsOn: null };
  if (stages.length === 0) return { ...none, state: 'idle', text: 'idle: nextline.yaml has no stages' };
  if (name === undefined)
    return { ...none, state: 'idle', text: `idle: no ${pattern} is in progress. Give a name to start one` };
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

export interface StepOptions {
  cwd?: string;
  /** The subject. The default is the one in progress. */
  name?: string | undefined;
  env?: NodeJS.ProcessEnv;
}

/** The next step of the project that `cwd` is in. It is taken to be printed, so the prompt hook will not repeat it. */
export function nextStep({ cwd = process.cwd(), name, env = process.env }: StepOptions = {}): Step {
  const project = openProject(cwd);
  const step = stepOf(project, chooseSubject(project, name, cwd));
  const session = callingAgent(project, env)?.session;
  if (session && step.state !== 'idle') new Seen(project, session).add(step, 'asked');
  return step;
}
