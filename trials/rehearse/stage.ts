import { copyFileSync, existsSync, mkdtempSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { CONFIG_NAME } from '../../config/find.ts';
import { NO_AGENT } from '../../hooks/calling-agent.ts';
import { NESTED } from '../../hooks/programs.ts';
import { attempt } from '../../hooks/state/store.ts';
import { causeOf, UserError } from '../../text/user-error.ts';
import { copyFolder, copyProject, NO_REPOSITORY, pathIn } from '../copy.ts';
import type { Scratch } from '../scratch.ts';
import { Stuck } from './stuck.ts';

export interface StageOptions {
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The script that `nextline` stands for in the copy. */
  bin: string;
  configFile: string | undefined;
  /** For one command, in milliseconds. */
  timeout: number;
}

export interface Ran {
  output: string;
  exit: number;
  timedOut: boolean;
}

/** Of a longer output only the end is kept, which is where a line comes. */
const MAX_OUTPUT = 1 << 20;

async function endOf(file: string): Promise<string> {
  const { size } = statSync(file);
  const handle = await open(file);
  const { buffer } = await handle.read({
    buffer: Buffer.alloc(Math.min(size, MAX_OUTPUT)),
    position: Math.max(0, size - MAX_OUTPUT),
  });
  await handle.close();
  return buffer.toString();
}

function copying<T>(root: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, path = root } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new UserError(`Cannot copy ${path} to rehearse in: ${causeOf(error)}. Mend that, or set TMPDIR.`);
  }
}

/** A copy of the project, in which commands run. */
export class Stage {
  readonly root: string;
  readonly cwd: string;
  private readonly env: NodeJS.ProcessEnv;
  private readonly timeout: number;

  constructor(
    private readonly scratch: Scratch,
    { root, cwd, env, bin, configFile, timeout }: StageOptions,
  ) {
    this.root = copying(root, () => copyProject(root, scratch.folder, { packages: 'link' }));
    this.cwd = join(this.root, relative(root, cwd));
    this.timeout = timeout;
    if (configFile) {
      rmSync(join(this.root, CONFIG_NAME), { force: true });
      copyFileSync(configFile, join(this.root, CONFIG_NAME));
    }
    const PATH = pathIn(scratch.folder, this.root, bin, env.PATH);
    this.env = { ...env, ...NO_AGENT, ...NO_REPOSITORY, [NESTED]: undefined, PATH };
  }

  async shell(command: string, env: NodeJS.ProcessEnv = {}): Promise<Ran> {
    const options = { cwd: this.cwd, env: { ...this.env, ...env }, timeout: this.timeout, merged: true };
    const { stdout, exit, timedOut } = await this.scratch.shell(command, options);
    return { output: await endOf(stdout), exit, timedOut };
  }

  /** Undoes what `work` does to the files. It works on a second copy at the same path, since a tool may store that path. */
  async undoing<T>(work: () => Promise<T>): Promise<T> {
    const aside = mkdtempSync(join(this.scratch.folder, 'aside-'));
    const saved = `${aside}-saved`;
    renameSync(this.root, saved);
    try {
      copying(this.root, () => copyFolder(saved, this.root));
      return await work();
    } finally {
      attempt(() => renameSync(this.root, aside));
      renameSync(saved, this.root);
      attempt(() => rmSync(aside, { recursive: true, force: true }));
    }
  }

  /** Gives a path back if it lies in the copy, also once links are followed. */
  inside(path: string): string {
    let existing = path;
    while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
    if (path.startsWith('/') && `${realpathSync(existing)}/`.startsWith(`${this.root}/`)) return path;
    throw new Stuck(
      'dead-end',
      `The line names ${path}, which is outside the copy of the project. Print a relative path.`,
    );
  }

  /** Moves the copy to where it outlasts the rehearsal, and gives its new path. */
  keep(): string {
    const kept = mkdtempSync(join(dirname(this.scratch.folder), 'nextline-rehearsal-'));
    for (const name of ['project', 'node_modules'].filter((each) => existsSync(join(this.scratch.folder, each))))
      renameSync(join(this.scratch.folder, name), join(kept, name));
    return join(kept, 'project');
  }
}
