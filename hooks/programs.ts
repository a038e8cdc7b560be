import { delimiter, join } from 'node:path';
import { type Finished, type RunOptions, runProgram } from '../lib/process/process.ts';

/** Set for the commands of a config, so that a verb which they call does not ask the flow in turn. */
export const NESTED = 'NEXTLINE_NESTED';

/** Runs a command of the config. A `git status` in it must not fight the agent's own git over the index's lock. */
export function runShell(command: string, options: RunOptions): Finished {
  const env = { GIT_OPTIONAL_LOCKS: '0', ...options.env, [NESTED]: '1' };
  const finished = runProgram('sh', ['-c', command], { ...options, env });
  return finished.failure === 'is not installed'
    ? { ...finished, failure: 'needs sh, which is not on the PATH' }
    : finished;
}

/** The PATH of a verb and of the step command, which find the project's own packages first. */
export const pathIn = (root: string, env: NodeJS.ProcessEnv): string =>
  [join(root, 'node_modules', '.bin'), env.PATH ?? '/usr/bin:/bin'].join(delimiter);
