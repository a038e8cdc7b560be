// Keeps track of subagents and background commands, for the hosts whose Stop event does not list them.
import { HOUR } from '../../config/duration.ts';
import { addRecord } from '../state/records.ts';
import type { Session } from '../state/session.ts';
import { ageOf, attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';
import { confidenceIn } from './review-text.ts';

export const subagentStarted: Handler<'subagentStart'> = ({ agent, agentType }, { project: { config }, session }) => {
  if (config.reminder || config.verdicts) session.note({ kind: 'started', task: agent, agentType });
  return undefined;
};

export const backgroundStarted: Handler<'afterTool'> = ({ result: { task, pid } }, { project, session }) => {
  if (task && pid && project.config.reminder) session.note({ kind: 'started', task, pid });
  return undefined;
};

export const subagentStopped: Handler<'subagentStop'> = (
  { agent, agentType = '', message, tokens },
  { project, session },
) => {
  const { reminder, verdicts, subagents } = project.config;
  if (reminder || verdicts) session.note({ kind: 'ended', task: agent });
  if (subagents) {
    const confidence = confidenceIn(message) ?? null;
    addRecord(project, {
      kind: 'subagent',
      session: session.id,
      agent,
      agentType,
      confidence,
      tokens: tokens() ?? null,
    });
  }
  return undefined;
};

/** A subagent that was killed never reports its end, so after an hour it no longer counts. */
export const hasRunningTasks = (session: Session): boolean =>
  session
    .unfinished()
    .some(({ pid, time }) => (pid ? attempt(() => process.kill(pid, 0)) : Math.abs(ageOf({ time })) < HOUR));
