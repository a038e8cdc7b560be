import { posix } from 'node:path';

/** One spelling for a path from any system: forward slashes, and a Windows drive as `/c/`, the way Git Bash has it. */
export function toPosix(path: string): string {
  if (!/[\\:]/.test(path)) return path;
  return path.replaceAll('\\', '/').replace(/^\/?([a-z]):(?=\/)/i, (_, drive: string) => `/${drive.toLowerCase()}`);
}

const TIDY = /^(?!.*(?:\/[/.]|\/$))\/?[\w@][\w@./-]*$/;

export const isRooted = (path: string): boolean => path.startsWith('/');

/** Resolves against an already resolved `dir`, without touching the disk. The result is relative when `dir` is, and for a path under `~`. */
export function resolvePath(dir: string, path: string): string {
  // Most paths need no tidying, and resolving them is a large part of reading a command.
  if (TIDY.test(path) && dir !== '.' && dir !== '/') return isRooted(path) ? path : `${dir}/${path}`;
  const given = toPosix(path);
  const joined = isRooted(given) || given.startsWith('~') ? posix.normalize(given) : posix.join(dir, given);
  return joined.length > 1 && joined.endsWith('/') ? joined.slice(0, -1) : joined;
}

export const baseName = (path: string): string => posix.basename(toPosix(path));
