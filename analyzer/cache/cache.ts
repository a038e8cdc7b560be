import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../files/package-file.ts';
import { DEPTHS, type Digest, type Scope } from '../digest/digest.ts';
import { type DigestOptions, digestFile } from '../digest/file.ts';
import type { InputFile } from '../input/discover.ts';
import { Neighbours } from '../input/neighbours.ts';
import { stampOf } from '../input/stamp.ts';
import { storeOf } from '../input/store.ts';
import { type Entry, readEntry, sha1, writeEntry } from './entry.ts';

/** What is to be made of each digest. */
export interface Use {
  scope: Scope;
  /** Differs wherever the result may, for one digest and one name of its file. */
  key: string;
  make(digest: Digest, file: string): object;
}

/** Keeps each file's digest in a folder, with the result that was last made of it. */
export class DigestCache {
  private readonly build = readFileSync(packageFile('dist/build-id'), 'utf8');

  constructor(
    private readonly folder: string,
    private readonly use: Use,
    private readonly onWrite: () => void,
  ) {}

  async resultOf(file: InputFile, options: DigestOptions): Promise<object> {
    const { scope, make } = this.use;
    const name = sha1(JSON.stringify([file.path, file.within, scope.markers, scope.hints]));
    const path = join(this.folder, `${name}.digest`);
    const key = sha1(`${this.use.key} ${file.name}`);
    const kept = readEntry(path);
    if (kept && this.serves(kept)) {
      if (kept.last.key === key) return kept.last.result;
      return this.keep(path, kept, { key, result: make(JSON.parse(kept.digest.toString()), file.name) });
    }

    // Taken first, so that a file that changes while it is read does not match its entry.
    const parts = [file.path, ...(storeOf(file)?.companions(file.path) ?? [])];
    const own = Object.fromEntries(parts.map((part) => [part, stampOf(part)]));
    const neighbours = new Neighbours(file.path);
    const digest = await digestFile(file, scope, { ...options, neighbours });
    // What is said of a file that is no transcript depends on how it was named.
    if (!digest.format) return make(digest, file.name);
    const stamps = { ...neighbours.stamps, ...own };
    const entry = { build: this.build, depth: scope.depth, stamps, digest: Buffer.from(JSON.stringify(digest)) };
    return this.keep(path, entry, { key, result: make(digest, file.name) });
  }

  private serves({ build, depth, stamps }: Entry): boolean {
    if (build !== this.build || DEPTHS.indexOf(depth) < DEPTHS.indexOf(this.use.scope.depth)) return false;
    return Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
  }

  private keep(path: string, entry: Omit<Entry, 'last'>, last: Entry['last']): object {
    writeEntry(path, { ...entry, last });
    this.onWrite();
    return last.result;
  }
}
