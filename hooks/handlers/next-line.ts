import { behindLine } from '../flow/behind.ts';
import { stepOf } from '../flow/step.ts';
import { subjectsInProgress } from '../flow/subjects.ts';
import { attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';

/** The backstop: the step, unless it is the line that the agent last saw. */
export const nextLine: Handler<'prompt'> = ({ fromPerson, compactions }, { project, session, seen }) => {
  if (!fromPerson || !project.config.stages?.length) return undefined;
  const step = stepOf(project, subjectsInProgress(project)[0]);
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

export const rearm: Handler<'start'> = ({ fresh }, { seen }) => {
  if (fresh) seen.forget();
  return undefined;
};
