import { behindLine } from '../flow/behind.ts';
import { stepOf } from '../flow/step.ts';
import { subjectAfterCall, subjectInProgress } from '../flow/subjects.ts';
import { attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';

/** The backstop: the step, unless it is the line that the agent last saw. */
export const nextLine: Handler<'prompt'> = ({ fromPerson, compactions }, { project, session, seen }) => {
  if (!fromPerson || !project.config.stages?.length) return undefined;
  const step = stepOf(project, subjectInProgress(project));
  if (step.state === 'idle') return undefined;
  const compacted = compactions?.();
  if (compacted) seen.forget(compacted);

  const isNews = seen.speakers(step).length === 0;
  if (isNews) seen.add(step, 'hook');
  const lines = isNews && step.state !== 'done' ? [step.text] : [];
  const behind = project.config.behind !== false && attempt(() => behindLine(project));
  if (behind && (attempt(() => session.once(behind)) ?? true)) lines.push(behind);
  return lines.length > 0 ? { context: lines.join('\n') } : undefined;
};

/** The new line, after a tool call that moves the step. */
export const progress: Handler<'afterTool'> = ({ call, result }, { project, seen }) => {
  const { progress, stages } = project.config;
  if (!progress || !stages?.length || call.action.tool === 'read' || call.action.tool === 'look') return undefined;
  const step = stepOf(project, subjectAfterCall(project, seen.lastSubject()));
  const isKnown = seen.isLastStep(step);
  // A line that cannot be remembered would come after every call.
  if (step.state === 'idle' || isKnown || !seen.add(step, 'hook')) return undefined;
  const wasPrinted = call.action.tool !== 'write' && result.text.includes(step.text);
  return wasPrinted || (step.state === 'done' && isKnown === undefined) ? undefined : { context: step.text };
};

/** A subagent gets no prompt event, and has seen none of its parent's lines. */
export const briefSubagent: Handler<'subagentStart'> = ({ agent }, { project, host, seen }) => {
  if (!project.config.stages?.length) return undefined;
  seen.join(agent);
  if (!host.canBrief) return undefined;
  const step = stepOf(project, subjectInProgress(project));
  if (step.state !== 'next') return undefined;
  seen.add(step, 'hook');
  return { context: `This is the project's step. Take it only if it is part of your task.\n${step.text}` };
};

export const dismissSubagent: Handler<'subagentStop'> = ({ agent }, { project, seen }) => {
  if (project.config.stages?.length) seen.leave(agent);
  return undefined;
};

export const rearm: Handler<'start'> = ({ fresh }, { seen }) => {
  if (fresh) seen.forget();
  return undefined;
};
