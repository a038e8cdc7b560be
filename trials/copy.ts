import { constants, cpSync, existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { MINUTE } from '../config/duration.ts';
import { writeAtomically } from '../files/atomic.ts';
import { STATE_FOLDER, topOf } from '../hooks/checkout.ts';
import { currentBranch, git } from '../hooks/git.ts';
import { attempt } from '../hooks/state/store.ts';
import { shellWord } from '../shell/quote.ts';
import { UserError } from '../text/user-error.ts';

export interface CopyOptions {
  /** A link to node_modules is quick, but what is installed through it lands in the project. */
  packages: 'link' | 'copy';
  /** Leaves out a file or folder, given its absolute path. */
  skip?: (path: string) => boolean;
  /** A commit whose files take the place of all but the installed packages. */
  ref?: string | undefined;
}

/** Inside a git hook these name the real repository, and would turn git in a copy upon it. */
export const NO_REPOSITORY: NodeJS.ProcessEnv = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

/** One commit with what the project's HEAD has, so that the same files show as changed. It has no remote to push to. */
function imitateRepository(root: string, copy: string, ref: string | undefined): void {
  const inCopy = (...args: string[]) => git(copy, args, { timeout: 10 * MINUTE, env: NO_REPOSITORY }) !== undefined;
  inCopy('init', '--template=', '--initial-branch', currentBranch(root) || 'main');
  inCopy('config', 'user.name', 'nextline');
  inCopy('config', 'user.email', 'nextline@localhost');
  inCopy('config', 'commit.gpgsign', 'false');
  const tree = git(root, ['rev-parse', '--verify', '-q', `${ref ?? 'HEAD'}:./`]);
  const objects = git(root, ['rev-parse', '--git-path', 'objects']);
  if (tree && objects) {
    writeAtomically(join(copy, '.git/objects/info/alternates'), `${resolve(root, objects)}\n`);
    inCopy('read-tree', tree);
    inCopy('commit', '--no-verify', '--allow-empty', '-m', 'Start');
  }
  if (ref && !(tree && inCopy('reset', '--hard') && inCopy('clean', '-fdx', '-e', 'node_modules')))
    throw new UserError(`Cannot check out ${ref} in a copy of ${root}. Fetch the whole commit, or name another.`);
}

/** A link into the project leads into the copy, and a link out of it leads where it did. */
function linkTarget(root: string, link: string): string {
  const written = readlinkSync(link);
  const target = resolve(dirname(link), written);
  if (!(target + sep).startsWith(root + sep)) return target;
  return isAbsolute(written) ? relative(dirname(link), target) || '.' : written;
}

/** Copies the files of a folder with their times. Sockets and pipes cannot be copied, and are left out. */
export function copyFolder(root: string, copy: string, skip: (path: string) => boolean = () => false): void {
  const filter = (source: string, target: string) => {
    if (source === root) return true;
    if (skip(source)) return false;
    const stats = lstatSync(source);
    if (stats.isSymbolicLink()) symlinkSync(linkTarget(root, source), target);
    return stats.isFile() || stats.isDirectory();
  };
  mkdirSync(copy, { recursive: true });
  cpSync(root, copy, { recursive: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE, filter });
}

/** Copies a project into the folder `scratch`, without the hooks' state, and gives the copy's path. */
export function copyProject(root: string, scratch: string, { packages, skip, ref }: CopyOptions): string {
  const copy = join(scratch, 'project');
  const links: [string, string][] = [];
  copyFolder(root, copy, (source) => {
    const name = basename(source);
    const linked = name === 'node_modules' && packages === 'link';
    if (linked) links.push([source, join(copy, relative(root, source))]);
    return linked || source === scratch || name === '.git' || name === STATE_FOLDER || skip?.(source) === true;
  });
  const top = topOf(root);
  // A package of a monorepo finds its dependencies further up.
  if (top && top !== root && existsSync(join(top, 'node_modules')))
    links.push([join(top, 'node_modules'), join(scratch, 'node_modules')]);
  for (const [source, target] of links) attempt(() => symlinkSync(source, target));
  if (top) imitateRepository(root, copy, ref);
  return copy;
}

/** The PATH for commands in a copy: `nextline` stands for the script `bin`, and the copy's packages come next. */
export function pathIn(scratch: string, copy: string, bin: string, PATH: string | undefined): string {
  const shim = join(scratch, 'bin', 'nextline');
  mkdirSync(dirname(shim), { recursive: true });
  writeFileSync(shim, `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(bin)} "$@"\n`, { mode: 0o755 });
  return [dirname(shim), join(copy, 'node_modules', '.bin'), PATH].join(delimiter);
}
