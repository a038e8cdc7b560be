import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SECOND } from '../config/duration.ts';
import { attempt } from '../hooks/state/store.ts';
import { KEPT_BY, Keeper } from '../lib/process/keeper.ts';
import { awaitGroup, signalGroup, startProcess } from '../lib/process/process.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeout: number;
  input?: string | undefined;
  /** Holds its input open until this is true of the file of its output, for a server that quits at the end of input. */
  until?: ((stdout: string) => boolean) | undefined;
  /** Called as the time runs out, before the program is told to stop and writes about that. */
  atLimit?: ((files: Pick<Ended, 'stdout' | 'stderr'>) => void) | undefined;
  /** Writes both streams to one file, in the order in which a terminal would show them. */
  merged?: boolean;
}

export interface Ended {
  /** As a shell gives it: 128 and the number of a signal, or 127 for a program that cannot start. */
  exit: number;
  timedOut: boolean;
  seconds: number;
  /** The files that hold its output. */
  stdout: string;
  stderr: string;
}

export const isScratch = (folder: string): boolean => /\/nextline-[\da-f]{12}$/.test(folder);

/** A temporary folder and the processes started for it. All go at `close`, or when this process dies in any way. */
export class Scratch {
  readonly folder: string;
  private readonly keeper: Keeper;
  private commands = 0;

  /** `signal` ends the work in it early, which then throws. `alsoRemove` names further paths that must not outlast it. */
  constructor(
    readonly signal: AbortSignal | undefined,
    alsoRemove: string[] = [],
  ) {
    const parent = attempt(() => realpathSync(tmpdir())) ?? tmpdir();
    this.folder = join(parent, `nextline-${randomBytes(6).toString('hex')}`);
    this.keeper = new Keeper([this.folder, ...alsoRemove]);
    try {
      mkdirSync(this.folder, { mode: 0o700 });
    } catch (error) {
      this.close().catch(() => {});
      throw new UserError(`Cannot make a folder in ${parent}: ${causeOf(error)}. Set TMPDIR to another folder.`);
    }
  }

  /** Runs a program in a process group of its own. What it leaves running, such as a server, stays until `close`. */
  async run(command: string[], options: CommandOptions): Promise<Ended> {
    this.signal?.throwIfAborted();
    const ended = await this.start(command, options);
    // What an interrupted command left says nothing about it.
    this.signal?.throwIfAborted();
    return ended;
  }

  private async start([program = '', ...args]: string[], options: CommandOptions): Promise<Ended> {
    const { cwd, timeout, input = '', until } = options;
    const stdout = join(this.folder, `output-${++this.commands}`);
    const stderr = options.merged ? stdout : `${stdout}-errors`;
    const files = [openSync(stdout, 'a'), openSync(stderr, 'a')];
    const env = { ...options.env, PWD: cwd, [KEPT_BY]: this.folder };
    const start = performance.now();
    const child = startProcess(program, args, {
      cwd,
      env,
      detached: true,
      stdio: [input ? 'pipe' : 'ignore', ...files],
    });
    for (const file of files) closeSync(file);
    const { pid, stdin } = child;
    if (pid) this.keeper.watch(pid);

    stdin?.on('error', () => {}).write(input);
    const watching = until && setInterval(() => until(stdout) && stdin?.end(), 50);
    if (!until) stdin?.end();

    const { exit, timedOut } = await awaitGroup(child, timeout, this.signal, () =>
      options.atLimit?.({ stdout, stderr }),
    );
    clearInterval(watching);
    if (pid && (timedOut || !signalGroup(pid, 0))) this.keeper.release(pid);
    return { exit, timedOut, seconds: Math.round(performance.now() - start) / SECOND, stdout, stderr };
  }

  shell(command: string, options: CommandOptions): Promise<Ended> {
    return this.run(['sh', '-c', command], options);
  }

  close(): Promise<void> {
    return this.keeper.close();
  }
}
