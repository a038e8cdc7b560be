import { catchUp, StateBranch } from '../state/branch.ts';
import { prune } from '../state/prune.ts';
import type { Handler } from './handler.ts';

export const openState: Handler<'start'> = (_, { project }) => {
  const warning = catchUp(project);
  prune(project);
  return warning ? { notice: `nextline: ${warning}.` } : undefined;
};

export const pushState: Handler<'stop'> = (_, { project }) => {
  const branch = project.config.state?.branch;
  if (branch) new StateBranch(project, branch).push();
  return undefined;
};
