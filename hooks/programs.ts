import { SECOND } from '../config/duration.ts';
import { childProcess } from '../files/on-demand.ts';
import { clip, oneLine } from '../text/printable.ts';
import { attempt } from './state/store.ts';

export interface RunOptions {
  cwd: string;
  timeout?: number;
  input?: string;
  env?: NodeJS.ProcessEnv;
  /** Only its exit code is wanted, so nothing waits for the end of its output. */
  silent?: boolean;
}

export interface Outcome {
  stdout: string;
  exit?: number | undefined;
  /** Why it did not succeed, as the end of a sentence. */
  failure?: string;
}

/** Set for the commands of a config, so that a verb which they call does not ask the flow in turn. */
export const NESTED = 'NEXTLINE_NESTED';

/** A child such as `timeout` leaves the process group, but stays in the session, which only pkill can name. */
function endSession(leader: number): void {
  attempt(() => process.kill(-leader, 'SIGKILL'));
  childProcess().spawnSync('pkill', ['-KILL', '-s', String(leader)], { stdio: 'ignore' });
}

/** Runs a program to its end, or to its time limit, where all that it has started ends with it. */
export function runProgram(program: string, args: string[], options: RunOptions): Outcome {
  const { cwd, timeout = 10 * SECOND, input = '', env, silent } = options;
  // Node's types leave `detached` out of spawnSync, which honours it: the program leads a session and a process group.
  const group = { detached: process.platform !== 'win32' };
  const { pid, stdout, stderr, status, signal, error } = childProcess().spawnSync(program, args, {
    ...group,
    ...(silent ? { stdio: 'ignore' } : { input }),
    cwd,
    timeout: Math.max(1, timeout),
    killSignal: 'SIGKILL',
    encoding: 'utf8',
    maxBuffer: 256 * 1024 * 1024,
    env: { ...process.env, ...env },
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ENOENT') return { stdout: '', failure: 'is not installed' };
  // A program that has ended was in time, even if a child that it left behind kept the pipes open.
  if (status === 0) return { stdout: stdout ?? '', exit: 0 };
  if (pid && (code === 'ETIMEDOUT' || code === 'ENOBUFS')) endSession(pid);
  if (code === 'ETIMEDOUT' && status === null) return { stdout: '', failure: 'took too long' };
  const said = clip(oneLine(stderr ?? error?.message ?? ''), 160);
  return {
    stdout: stdout ?? '',
    exit: status ?? undefined,
    failure: `exited with ${status ?? signal}${said && ` (${said})`}`,
  };
}

/** Runs a command of the config. A `git status` in it must not fight the agent's own git over the index's lock. */
export const runShell = (command: string, options: RunOptions): Outcome =>
  runProgram('sh', ['-c', command], { ...options, env: { GIT_OPTIONAL_LOCKS: '0', ...options.env, [NESTED]: '1' } });
