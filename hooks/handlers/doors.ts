import { judge } from '../doors/judge.ts';
import type { Handler } from './handler.ts';

export const doors: Handler<'beforeTool'> = ({ call }, { project, host }) => {
  const objection = project.config.doors ? judge(project, call) : undefined;
  if (objection?.answer !== 'ask') return objection && { refuse: objection.reason };
  if (host.canAsk) return { ask: objection.reason };
  return { refuse: `${objection.reason} A hook of ${host.title} cannot ask for approval, so ask the owner to run it.` };
};
