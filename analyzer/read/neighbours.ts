import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { toPosix } from '../../lib/shell/paths.ts';
import { memoised } from '../../lib/text/lists.ts';
import { SIDE_FOLDERS } from '../../vendors/registry.ts';
import { stampOf } from './stamp.ts';

/** Reads the files around a transcript, and remembers which were looked for, because its digest depends on them. */
export class Neighbours {
  /** By path. A file that is not there has an empty stamp. */
  readonly stamps: Record<string, string> = {};

  /** The folders around the transcript that may stand for one with these last names, the likeliest first. */
  private readonly foldersLike = memoised((tail) => {
    const names = tail.split('/').filter(Boolean);
    const home = dirname(this.transcript);
    const own = home + sep + basename(this.transcript).replace(/\..*/, '');
    const tails = [names.slice(-1), names];
    const places = [[own, ...names.slice(-1)], [home], ...tails.map((each) => [home, ...each])];
    // A subagent's transcript lies below the session's folder.
    const ofTools = tails.filter(([first = '']) => SIDE_FOLDERS.includes(first));
    for (let above = home, steps = 0; steps < 3; steps++) {
      above = dirname(above);
      for (const each of ofTools) places.push([above, ...each]);
    }
    return places.map((place) => place.join(sep)).filter((folder) => folder === home || this.exists(folder));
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

  /** The stamp of a missing folder stands for all the files that would be looked for in it. */
  private exists(folder: string): boolean {
    if (existsSync(folder)) return true;
    this.stamps[folder] = '';
    return false;
  }

  private textAt(path: string): string | undefined {
    this.stamps[path] ??= stampOf(path);
    return this.stamps[path] ? readIfPresent(path) : undefined;
  }
}
