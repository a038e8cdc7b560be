import { StateBranch } from '../state/branch.ts';
import { prune } from '../state/prune.ts';
import type { Handler } from './handler.ts';

export const openState: Handler<'start'> = (_, { project }) => {
  const branch = project.config.state?.branch;
  // Pulled first, so that a hold which another clone has released is not carried forward.
  if (branch) new StateBranch(project, branch).pull();
  prune(project);
  return undefined;
};

export const pushState: Handler<'stop'> = (_, { project }) => {
  const branch = project.config.state?.branch;
  if (branch) new StateBranch(project, branch).push();
  return undefined;
};
