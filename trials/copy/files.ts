import {
  constants,
  copyFileSync,
  type Dirent,
  lstatSync,
  mkdirSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { isLeftOut, isReadable, sharedPackagesAt } from './original.ts';
import { walk } from './walk.ts';

/** Changes with every write to a file: no program can set the time of a change. */
export type Stamp = Pick<Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): Stamp => ({ ino, size, mtimeMs, ctimeMs });

export const hasStamp = (stats: Stats, { ino, size, mtimeMs, ctimeMs }: Stamp): boolean =>
  stats.ctimeMs === ctimeMs && stats.mtimeMs === mtimeMs && stats.size === size && stats.ino === ino;

/** A file outside the copy that holds some bytes, for as long as it has this size and time. */
export interface Content {
  file: string;
  size: number;
  mtimeMs: number;
}

export const contentAt = (file: string, { size, mtimeMs }: Stats): Content => ({ file, size, mtimeMs });

/** By a file's path in the copy: where else its bytes are, for as long as it has this stamp. */
export type Contents = Map<string, { stamp: Stamp; content: Content }>;

export interface Copied {
  contents: Contents;
  /** The folders below the top that are repositories. */
  repositories: string[];
  /** The real paths of packages that were copied through a link, each with the link's path. */
  shared: [string, string][];
}

/** A clone where the file system has them, and never a hard link, through which a write would reach the source. */
export function copyFile(source: string, target: string, { atimeMs, mtimeMs }: Stats): void {
  copyFileSync(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  utimesSync(target, atimeMs / 1000, mtimeMs / 1000);
}

export async function worded<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { syscall, code, path = folder } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const fix = code === 'ENOSPC' ? 'Set TMPDIR to a folder with room.' : 'Mend that, or move it away.';
    throw new UserError(`Cannot copy ${path}: ${causeOf(error)}. ${fix}`);
  }
}

/** Copies files with their times, and links as they are written. Sockets, pipes and what cannot be read are left out. */
export async function copyFiles(from: string, to: string, signal: AbortSignal | undefined): Promise<Copied> {
  const copied: Copied = { contents: new Map(), repositories: [], shared: [] };

  function copyEntry(path: string, entry: Dirent): boolean {
    const [source, target] = [`${from}/${path}`, `${to}/${path}`];
    if (entry.name === '.git' && path !== '.git') copied.repositories.push(dirname(path));
    if (isLeftOut(source, entry)) return false;
    const shared = entry.isSymbolicLink() && sharedPackagesAt(from, source);
    if (shared) copied.shared.push([shared, path]);
    const stats = lstatSync(shared || source);
    if (stats.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    if (stats.isDirectory()) mkdirSync(target, { mode: stats.mode | constants.S_IRWXU });
    if (stats.isFile()) {
      copyFile(source, target, stats);
      const content = contentAt(source, stats);
      copied.contents.set(path, { stamp: stampOf(lstatSync(target)), content });
    }
    return stats.isDirectory() && isReadable(source);
  }

  mkdirSync(to, { recursive: true });
  await walk(from, signal, (path, entry) => {
    try {
      return copyEntry(path, entry);
    } catch (error) {
      if (isReadable(`${from}/${path}`)) throw error;
      return false;
    }
  });
  return copied;
}
