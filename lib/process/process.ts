// The one place that starts, times out and ends a process.
import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { load } from '../files/on-demand.ts';
import { clip, oneLine } from '../text/printable.ts';

const childProcess = (): typeof import('node:child_process') => load('node:child_process');

export const startProcess = (program: string, args: string[], options: SpawnOptions): ChildProcess =>
  childProcess().spawn(program, args, options);

/** Starts a program that may outlive this process. Nobody hears how it ends. */
export function startAndLeave(program: string, args: string[], options: Pick<SpawnOptions, 'cwd' | 'env'>): void {
  startProcess(program, args, { ...options, detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/** Tells whether any process of the group was there to get the signal. */
export function signalGroup(leader: number | undefined, signal: NodeJS.Signals | 0): boolean {
  try {
    return leader !== undefined && leader > 0 && process.kill(-leader, signal);
  } catch {
    return false;
  }
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** As a shell gives it: the program's own code, or 128 and the number of the signal that ended it. */
export function exitCodeOf(code: number | null, signal: NodeJS.Signals | null): number {
  const { constants }: typeof import('node:os') = load('node:os');
  return code ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** How long a program that is told to stop has to write its records. */
const GRACE_MS = 3000;
const LONGEST_TIMER = 2 ** 31 - 1;

/** Waits for the leader of a process group, and ends the group at the time limit or when `signal` aborts. */
export function awaitGroup(
  child: ChildProcess,
  timeout: number,
  signal?: AbortSignal,
  atLimit?: () => void,
): Promise<{ exit: number; timedOut: boolean }> {
  let timedOut = false;
  const stop = () => {
    signalGroup(child.pid, 'SIGTERM');
    timers.push(setTimeout(() => signalGroup(child.pid, 'SIGKILL'), GRACE_MS));
  };
  const expire = () => {
    timedOut = true;
    atLimit?.();
    stop();
  };
  const timers = [setTimeout(expire, Math.min(timeout, LONGEST_TIMER))];
  signal?.addEventListener('abort', stop);
  return new Promise((resolve) => {
    const finish = (exit: number) => {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      if (timedOut) signalGroup(child.pid, 'SIGKILL');
      resolve({ exit, timedOut });
    };
    child.on('error', () => finish(127));
    child.on('exit', (code, name) => finish(exitCodeOf(code, name)));
  });
}

export interface RunOptions {
  cwd: string;
  timeout?: number;
  input?: string;
  /** Added to this process's own environment. */
  env?: NodeJS.ProcessEnv;
  /** Only its exit code is wanted, so nothing waits for the end of its output. */
  silent?: boolean;
}

export interface Finished {
  stdout: string;
  exit?: number | undefined;
  /** Why it did not succeed, as the end of a sentence. */
  failure?: string;
}

/** A child such as `timeout` leaves the process group, but stays in the session, which only pkill can name. */
function endSession(leader: number): void {
  signalGroup(leader, 'SIGKILL');
  childProcess().spawnSync('pkill', ['-KILL', '-s', String(leader)], { stdio: 'ignore' });
}

/** Runs a program to its end, or to its time limit, where all that it has started ends with it. */
export function runProgram(program: string, args: string[], options: RunOptions): Finished {
  const { cwd, timeout = 10_000, input = '', env, silent } = options;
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
