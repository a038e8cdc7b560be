import { spawnSync } from 'node:child_process';
import { SECOND } from '../config/duration.ts';
import { clip, oneLine } from '../text/printable.ts';

export interface RunOptions {
  cwd: string;
  timeout?: number;
  input?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Outcome {
  stdout: string;
  exit?: number | undefined;
  /** Why it did not succeed, as the end of a sentence. */
  failure?: string;
}

/** Set for the commands of a config, so that a verb which they call does not ask the flow in turn. */
export const NESTED = 'NEXTLINE_NESTED';

/** Runs a program to its end or its time limit. */
export function runProgram(program: string, args: string[], options: RunOptions): Outcome {
  const { cwd, timeout = 10 * SECOND, input = '', env } = options;
  const { stdout, stderr, status, signal, error } = spawnSync(program, args, {
    cwd,
    input,
    timeout: Math.max(1, timeout),
    killSignal: 'SIGKILL',
    encoding: 'utf8',
    maxBuffer: 256 * 1024 * 1024,
    env: { ...process.env, ...env },
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ENOENT') return { stdout: '', failure: 'is not installed' };
  if (code === 'ETIMEDOUT') return { stdout: '', failure: 'took too long' };
  if (status === 0) return { stdout, exit: 0 };
  const said = clip(oneLine(stderr ?? error?.message ?? ''), 160);
  return {
    stdout: stdout ?? '',
    exit: status ?? undefined,
    failure: `exited with ${status ?? signal}${said && ` (${said})`}`,
  };
}

export const runShell = (command: string, options: RunOptions): Outcome =>
  runProgram('sh', ['-c', command], { ...options, env: { ...options.env, [NESTED]: '1' } });
