import { copyFileSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { CONFIG_NAME } from '../../config/find.ts';
import { Copy } from '../copy/copy.ts';
import type { Project } from '../project.ts';
import type { CommandOptions, Ended, Scratch } from '../scratch.ts';
import { Stuck } from './stuck.ts';

/** A copy of the project, in which commands run. */
export class Stage {
  readonly root: string;
  readonly cwd: string;
  private readonly options: CommandOptions;

  static async of(project: Project, scratch: Scratch): Promise<Stage> {
    const copy = await Copy.of(project, scratch);
    if (project.configFile) {
      rmSync(join(copy.root, CONFIG_NAME), { force: true });
      copyFileSync(project.configFile, join(copy.root, CONFIG_NAME));
    }
    return new Stage(project, copy, scratch);
  }

  private constructor(
    { root, cwd, config }: Project,
    private readonly copy: Copy,
    private readonly scratch: Scratch,
  ) {
    this.root = copy.root;
    this.cwd = join(this.root, relative(root, cwd));
    const timeout = milliseconds(config.rehearse?.timeout ?? '2m');
    this.options = { cwd: this.cwd, env: copy.env, timeout, merged: true };
  }

  shell(command: string, env: NodeJS.ProcessEnv = {}): Promise<Ended> {
    return this.scratch.shell(command, { ...this.options, env: { ...this.options.env, ...env } });
  }

  undoing<T>(work: () => Promise<T>): Promise<T> {
    return this.copy.undoing(work);
  }

  /** Gives a path back if it lies in the copy, also once links are followed. */
  inside(path: string): string {
    let existing = path;
    while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
    if (path.startsWith('/') && `${realpathSync(existing)}/`.startsWith(`${this.copy.top}/`)) return path;
    throw new Stuck(
      'dead-end',
      `The line names ${path}, which is outside the copy of the project. Print a relative path.`,
    );
  }

  /** Moves the copy to where it outlasts the rehearsal, and gives its new path. */
  keep(): Promise<string> {
    return this.copy.keep();
  }
}
