import { resolvePath } from '../lib/shell/paths.ts';

const ON_WINDOWS = /^(?:[a-z]:[\\/]|\\\\)/i;

/** One spelling for a folder: macOS has two forms of an accent, and Windows does not tell letter case apart. */
function spelling(folder: string, ignoresCase: boolean): string {
  const path = resolvePath('.', folder).normalize('NFC').replace(/\/?$/, '/');
  return ignoresCase ? path.toLowerCase() : path;
}

/** Whether a folder that a host recorded is one of `roots`, or lies below one. */
export const isInside = (folder: string, roots: string[]): boolean =>
  roots.some((root) => spelling(folder, ON_WINDOWS.test(root)).startsWith(spelling(root, ON_WINDOWS.test(root))));
