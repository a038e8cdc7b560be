import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { escapeRegExp } from '../../lib/text/regexp.ts';
import type { Copy } from '../copy/copy.ts';
import type { Project } from '../project.ts';
import type { CommandOptions, Ended, Scratch } from '../scratch.ts';
import { installOwnTools } from './own-tools.ts';
import { Stuck } from './stuck.ts';

/** A tool must print the same on a runner as on a laptop, where agents meet it. A rehearsal is no use of it to report. */
const AS_ON_ANY_MACHINE = { CI: undefined, GITHUB_ACTIONS: undefined, COLUMNS: undefined, DO_NOT_TRACK: '1' };

/** Where one scenario's commands run: a copy of the project, and a scratch folder with which their processes end. */
export class Stage {
  readonly root: string;
  readonly cwd: string;
  /** The names of the user's own tools. */
  readonly tools: string[];
  private readonly options: CommandOptions;
  private readonly places: [path: RegExp, name: string][];

  /** `from` is the folder of the project in which commands start. */
  constructor(
    { root, config, env: outer }: Project,
    from: string,
    readonly copy: Copy,
    private readonly scratch: Scratch,
  ) {
    this.root = copy.root;
    this.cwd = join(this.root, relative(root, from));
    const bin = join(scratch.folder, 'tools');
    this.tools = installOwnTools(this.root, config.tools ?? {}, bin);
    const given = Object.entries(config.rehearse?.env ?? {}).map(([name, value]) => [
      name,
      value.replaceAll('$PROJECT', this.root),
    ]);
    const PATH = [bin, copy.env.PATH].join(delimiter);
    const env = { ...copy.env, ...AS_ON_ANY_MACHINE, PATH, ...Object.fromEntries(given) };
    this.options = { cwd: this.cwd, env, timeout: milliseconds(config.rehearse?.timeout ?? '2m'), merged: true };

    const places = [
      [copy.root, '[PROJECT]'],
      [copy.top, '[REPOSITORY]'],
      [dirname(copy.top), '[SCRATCH]'],
      [scratch.folder, '[SCRATCH]'],
      [root, '[PROJECT]'],
      [outer.HOME, '~'],
      [dirname(scratch.folder), '/tmp'],
      [outer.TMPDIR, '/tmp'],
    ] as const;
    this.places = places
      .map(([path = '', name]) => [path.replace(/\/$/, ''), name] as const)
      .filter(([path]) => path !== '')
      .sort(([a], [b]) => b.length - a.length)
      .map(([path, name]) => [new RegExp(String.raw`(?<![\w.\]~-])${escapeRegExp(path)}(?![\w-])`, 'g'), name]);
  }

  shell(command: string, env: NodeJS.ProcessEnv = {}): Promise<Ended> {
    return this.scratch.shell(command, { ...this.options, env: { ...this.options.env, ...env } });
  }

  /** Runs a command whose input stays open and silent, as a terminal's does at which nobody types. */
  withOpenInput(command: string, timeout: number): Promise<Ended> {
    const pipe = shellWord(join(this.scratch.folder, 'input'));
    const script = `test -p ${pipe} || mkfifo ${pipe}; exec <>${pipe}\n${command}`;
    return this.scratch.shell(script, { ...this.options, timeout });
  }

  /** A text without the paths that are new in each run, or on each machine. */
  portable(text: string): string {
    return this.places.reduce((rest, [path, name]) => rest.replace(path, name), text);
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
}
