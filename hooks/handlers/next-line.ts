import { behindLine } from '../flow/behind.ts';
import { givenLines } from '../flow/given.ts';
import { hasFlow, stepOf } from '../flow/step.ts';
import { hungLately } from '../flow/step-command.ts';
import { subjectAfterCall, subjectInProgress } from '../flow/subjects.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import type { Context, Handler } from './handler.ts';

/** Spares the search for a subject where nothing can give a step. Lines that verbs give are kept by subject. */
const mayHaveStep = (project: Project) =>
  hasFlow(project.config) || project.config.subject || givenLines(project, undefined);

function behind({ project, session }: Context): string | undefined {
  const line = hasFlow(project.config) && project.config.behind !== false && attempt(() => behindLine(project));
  return line && (attempt(() => session.once(line)) ?? true) ? line : undefined;
}

/** The backstop: the step, unless it is the line that the agent last saw. */
export const nextLine: Handler<'prompt'> = ({ fromPerson, compactions }, context) => {
  const { project, host, seen } = context;
  if (!fromPerson || !mayHaveStep(project)) return undefined;
  const step = stepOf(project, subjectInProgress(project));
  if (step.state === 'idle') return void seen.pause(step);
  const compacted = compactions?.();
  if (compacted) seen.forget(compacted);

  const isNews = seen.speakers(step).length === 0;
  const isDue = isNews && step.state !== 'done';
  // The line then comes with the first call's result.
  if (host.ignoresPromptReply) return void (isDue && seen.addUnsure(step));
  if (isNews) seen.add(step, 'hook');
  const lines = [isDue && step.text, behind(context)].filter(Boolean);
  return lines.length > 0 ? { context: lines.join('\n') } : undefined;
};

/** The new line, after a tool call that moves the step. */
export const progress: Handler<'afterTool'> = ({ call, result }, { project, seen }) => {
  const onlyLooked = call.action.tool === 'read' || call.action.tool === 'look';
  if (!project.config.progress || onlyLooked || !mayHaveStep(project)) return undefined;
  if (project.config.step && hungLately(project)) return undefined;
  const step = stepOf(project, subjectAfterCall(project, seen.lastSubject()));
  if (step.state === 'idle') return void seen.pause(step);
  const isKnown = seen.isLastStep(step);
  // A line that cannot be remembered would come after every call.
  if (isKnown || !seen.add(step, 'hook')) return undefined;
  const wasPrinted = call.action.tool !== 'write' && result.text.includes(step.text);
  return wasPrinted || (step.state === 'done' && isKnown === undefined) ? undefined : { context: step.text };
};

/** A subagent gets no prompt event, and has seen none of its parent's lines. */
export const briefSubagent: Handler<'subagentStart'> = ({ agent }, { project, host, seen }) => {
  seen.join(agent);
  if (!host.canBrief || !mayHaveStep(project)) return undefined;
  const step = stepOf(project, subjectInProgress(project));
  if (step.state !== 'next') return undefined;
  seen.add(step, 'hook');
  return { context: `This is the project's step. Take it only if it is part of your task.\n${step.text}` };
};

export const dismissSubagent: Handler<'subagentStop'> = ({ agent }, { seen }) => void seen.leave(agent);

export const rearm: Handler<'start'> = ({ fresh }, { seen }) => {
  if (fresh) seen.forget();
  return undefined;
};
