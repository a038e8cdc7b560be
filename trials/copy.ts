import { constants, existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { MINUTE } from '../config/duration.ts';
import { NO_AGENT } from '../hooks/calling-agent.ts';
import { STATE_FOLDER, topOf } from '../hooks/checkout.ts';
import { currentBranch, git } from '../hooks/git.ts';
import { NESTED } from '../hooks/programs.ts';
import { attempt } from '../hooks/state/store.ts';
import { writeAtomically } from '../lib/files/atomic.ts';
import { packageFile } from '../lib/files/package-file.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import { holdsResults } from './results.ts';
import type { Scratch } from './scratch.ts';

/** The name of a copy in its scratch folder. */
export const COPY = 'project';

export interface CopyOptions {
  /** A link to node_modules is quick, but what is installed through it lands in the project. */
  packages: 'link' | 'copy';
  /** A commit whose files take the place of all but the installed packages. */
  ref?: string | undefined;
}

/** Inside a git hook these name the real repository, and would turn git in a copy upon it. */
const NO_REPOSITORY: NodeJS.ProcessEnv = {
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

/**
 * Copies the files of a folder with their times, to a place in `scratch`. Sockets and pipes cannot be copied, and are
 * left out. It does not block, so that Ctrl-C is heard and other runs keep their true times.
 */
export async function copyFolder(root: string, copy: string, { signal }: Scratch, skip = (_: string) => false) {
  const filter = (source: string, target: string) => {
    signal?.throwIfAborted();
    if (source === root) return true;
    if (skip(source)) return false;
    const stats = lstatSync(source, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) symlinkSync(linkTarget(root, source), target);
    return stats !== undefined && (stats.isFile() || stats.isDirectory());
  };
  try {
    await cp(root, copy, { recursive: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE, filter });
  } catch (error) {
    signal?.throwIfAborted();
    const { code, path = root } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const fix = code === 'ENOSPC' ? 'Set TMPDIR to a folder with room.' : 'Make it readable, or move it away.';
    throw new UserError(`Cannot copy ${path}: ${causeOf(error)}. ${fix}`);
  }
}

/** Copies a project into `folder`, without the hooks' state and the results of trials, and gives the copy's path. */
export async function copyProject(root: string, folder: string, scratch: Scratch, { packages, ref }: CopyOptions) {
  const copy = join(folder, COPY);
  const links: [string, string][] = [];
  await copyFolder(root, copy, scratch, (source) => {
    const name = basename(source);
    const linked = name === 'node_modules' && packages === 'link';
    if (linked) links.push([source, join(copy, relative(root, source))]);
    return linked || source === scratch.folder || name === '.git' || name === STATE_FOLDER || holdsResults(source);
  });
  const top = topOf(root);
  // A package of a monorepo finds its dependencies further up.
  if (top && top !== root && existsSync(join(top, 'node_modules')))
    links.push([join(top, 'node_modules'), join(folder, 'node_modules')]);
  for (const [source, target] of links) attempt(() => symlinkSync(source, target));
  if (top) imitateRepository(root, copy, ref);
  return copy;
}

/**
 * The environment of commands in a scratch folder's copy. There `nextline` is this very one, and the copy's packages
 * come next. If an agent, a hook or a verb started this process, the commands must not pass for a part of that.
 */
export function environmentIn({ folder }: Scratch, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const shim = join(folder, 'bin', 'nextline');
  const command = [process.execPath, packageFile('dist/nextline.cjs')].map(shellWord).join(' ');
  mkdirSync(dirname(shim), { recursive: true });
  writeFileSync(shim, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  const PATH = [dirname(shim), join(folder, COPY, 'node_modules', '.bin'), env.PATH].join(delimiter);
  return { ...env, ...NO_AGENT, ...NO_REPOSITORY, [NESTED]: undefined, PATH };
}
