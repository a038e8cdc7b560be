import { basename, dirname, join } from 'node:path';
import { readIfPresent } from '../../files/if-present.ts';
import { toPosix } from '../../shell/paths.ts';
import { memoised } from '../../text/lists.ts';
import { SIDE_FOLDERS } from '../../vendors/registry.ts';
import { stampOf } from './stamp.ts';

/** Reads the files around a transcript, and remembers which were looked for, because its digest depends on them. */
export class Neighbours {
  /** By path. A file that is not there has an empty stamp. */
  readonly stamps: Record<string, string> = {};

  /** Undefined where it is missing. Its stamp then stands for all the files that were looked for in it. */
  private readonly folderAt = memoised((relative) => {
    const path = join(dirname(this.transcript), relative);
    if (stampOf(path)) return path;
    this.stamps[path] = '';
    return undefined;
  });

  constructor(private readonly transcript: string) {}

  /** A small file's text, by its path from the transcript's folder. */
  beside(...names: string[]): string | undefined {
    const folder = this.folderAt(names.slice(0, -1).join('/'));
    if (folder === undefined) return undefined;
    const path = join(folder, names.at(-1) ?? '');
    this.stamps[path] ??= stampOf(path);
    return this.stamps[path] ? readIfPresent(path) : undefined;
  }

  /**
   * The whole output that a host saved at `recorded`. The transcript may have moved, and the path in it is untrusted,
   * so only its last names are used, to look around the transcript.
   */
  sideFile(recorded: string): string | undefined {
    const names = toPosix(recorded).split('/');
    if (names.slice(-3).includes('..')) return undefined;
    const own = basename(this.transcript).replace(/\..*/, '');
    const places = [[own, ...names.slice(-2)], ...[1, 2, 3].map((count) => names.slice(-count))];
    // A subagent's transcript lies below the session's folder.
    const inToolFolder = [2, 3]
      .map((count) => names.slice(-count))
      .filter((tail) => SIDE_FOLDERS.includes(tail[0] ?? ''));
    for (const above of ['..', '../..', '../../..']) places.push(...inToolFolder.map((tail) => [above, ...tail]));
    for (const place of places) {
      const text = this.beside(...place);
      if (text !== undefined) return text;
    }
    return undefined;
  }
}
