import { fitsName } from './globs.ts';

/** What a command does to one of the paths that it names. */
export interface Change {
  /** Resolved. It may hold a glob. */
  path: string;
  kind: 'write' | 'move' | 'remove';
  /** It reaches all that is below the path. */
  deep?: boolean;
  /** For a command that goes through a folder and takes only some of it, such as `find`: whether it takes this file. */
  takes?: (file: string) => boolean;
}

/** Whether a change reaches a file: by its name, by a glob, or with a folder above it. */
export function reaches({ path, deep, takes }: Change, file: string): boolean {
  const [globs, names] = [path.replace(/\/$/, '').split('/'), file.split('/')];
  if (deep ? globs.length > names.length : globs.length !== names.length) return false;
  return globs.every((glob, at) => fitsName(glob, names[at] ?? '')) && (takes?.(file) ?? true);
}

/** The folders from `start` down to a file, and the file, as paths from `start`. The first is empty. */
export function stepsTo(file: string, start: string): string[] {
  const below = file.split('/').slice(start.replace(/\/$/, '').split('/').length);
  return ['', ...below.map((_, at) => below.slice(0, at + 1).join('/'))];
}
