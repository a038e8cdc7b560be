import { copyFileSync, existsSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { CONFIG_NAME } from '../../config/find.ts';
import { attempt } from '../../hooks/state/store.ts';
import { COPY, copyFolder, copyProject, environmentIn } from '../copy.ts';
import type { Project } from '../project.ts';
import type { CommandOptions, Ended, Scratch } from '../scratch.ts';
import { Stuck } from './stuck.ts';

/** A copy of the project, in which commands run. */
export class Stage {
  readonly root: string;
  readonly cwd: string;
  private readonly options: CommandOptions;

  static async of(project: Project, scratch: Scratch): Promise<Stage> {
    const copy = await copyProject(project.root, scratch.folder, scratch, { packages: 'link' });
    if (project.configFile) {
      rmSync(join(copy, CONFIG_NAME), { force: true });
      copyFileSync(project.configFile, join(copy, CONFIG_NAME));
    }
    return new Stage(project, scratch);
  }

  private constructor(
    { root, cwd, env, config }: Project,
    private readonly scratch: Scratch,
  ) {
    this.root = join(scratch.folder, COPY);
    this.cwd = join(this.root, relative(root, cwd));
    const timeout = milliseconds(config.rehearse?.timeout ?? '2m');
    this.options = { cwd: this.cwd, env: environmentIn(scratch, env), timeout, merged: true };
  }

  shell(command: string, env: NodeJS.ProcessEnv = {}): Promise<Ended> {
    return this.scratch.shell(command, { ...this.options, env: { ...this.options.env, ...env } });
  }

  /** Undoes what `work` does to the files. It works on a second copy at the same path, since a tool may store that path. */
  async undoing<T>(work: () => Promise<T>): Promise<T> {
    const aside = mkdtempSync(join(this.scratch.folder, 'aside-'));
    const saved = `${aside}-saved`;
    renameSync(this.root, saved);
    try {
      await copyFolder(saved, this.root, this.scratch);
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
    for (const name of [COPY, 'node_modules'].filter((each) => existsSync(join(this.scratch.folder, each))))
      renameSync(join(this.scratch.folder, name), join(kept, name));
    return join(kept, COPY);
  }
}
