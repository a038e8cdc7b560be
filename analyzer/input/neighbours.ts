import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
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
    if (existsSync(path)) return path;
    this.stamps[path] = '';
    return undefined;
  });

  /** The folders around the transcript that may stand for one with these last names, in the order of their likelihood. */
  private readonly foldersLike = memoised((tail) => {
    const names = tail === '' ? [] : tail.split('/');
    const own = basename(this.transcript).replace(/\..*/, '');
    const tails = [names.slice(-1), names];
    // A subagent's transcript lies below the session's folder.
    const ofTools = tails.filter(([first = '']) => SIDE_FOLDERS.includes(first));
    const above = ['..', '../..', '../../..'].flatMap((up) => ofTools.map((each) => [up, ...each]));
    return [[own, ...names.slice(-1)], [], ...tails, ...above].flatMap((place) => this.folderAt(place.join('/')) ?? []);
  });

  constructor(private readonly transcript: string) {}

  /** A small file's text, by its path from the transcript's folder. */
  beside(path: string): string | undefined {
    return this.textAt(join(dirname(this.transcript), path));
  }

  /**
   * The whole output that a host saved at `recorded`. The transcript may have moved, and the path in it is untrusted,
   * so only its last names are used, to look around the transcript.
   */
  sideFile(recorded: string): string | undefined {
    const names = toPosix(recorded).split('/').slice(-3);
    if (names.includes('..')) return undefined;
    const name = names.pop() ?? '';
    for (const folder of this.foldersLike(names.join('/'))) {
      const text = this.textAt(folder + sep + name);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  private textAt(path: string): string | undefined {
    this.stamps[path] ??= stampOf(path);
    return this.stamps[path] ? readIfPresent(path) : undefined;
  }
}
