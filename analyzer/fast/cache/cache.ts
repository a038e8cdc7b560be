import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { packageFile } from '../../../lib/files/package-file.ts';
import { DEPTHS, type Digest, type Scope, scopeOf } from '../../digest/digest.ts';
import type { InputFile } from '../../read/discover.ts';
import { Neighbours } from '../../read/neighbours.ts';
import { stampOf } from '../../read/stamp.ts';
import { storeOf } from '../../read/store.ts';
import { type FileResult, judgeFile } from '../../results/file.ts';
import type { Settings } from '../../settings.ts';
import { type DigestOptions, digestFile } from '../digest-file.ts';
import { type Entry, readEntry, sha1, writeEntry } from './entry.ts';

const areCurrent = (stamps: Entry['stamps']) =>
  Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);

/** Keeps each file's digest in a folder, with the result that was last made of it. */
export class DigestCache {
  private readonly build = readFileSync(packageFile('dist/build-id'), 'utf8');
  private readonly scope: Scope;

  constructor(
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly onWrite: () => void,
  ) {
    this.scope = scopeOf(settings);
  }

  async resultOf(file: InputFile, options: DigestOptions): Promise<FileResult> {
    const { scope } = this;
    const name = sha1(JSON.stringify([file.path, file.within, scope.markers, scope.hints]));
    const path = join(this.folder, `${name}.digest`);
    const kept = readEntry(path);
    if (kept && this.serves(kept)) {
      if (kept.last.key === this.keyOf(file)) return kept.last.result;
      return this.keep(path, kept, file, deserialize(kept.digest));
    }

    // Taken first, so that a file that changes while it is read does not match its entry.
    const neighbours = new Neighbours(file.path);
    const { stamps } = neighbours;
    for (const part of [file.path, ...(storeOf(file)?.companions(file.path) ?? [])]) stamps[part] = stampOf(part);
    const digest = await digestFile(file, scope, { ...options, neighbours });
    // What is said of a file that is no transcript depends on how it was named.
    if (!digest.format) return judgeFile(digest, file.name, this.settings);
    const entry = { build: this.build, depth: scope.depth, stamps, digest: serialize(digest) };
    return this.keep(path, entry, file, digest);
  }

  private keyOf(file: InputFile): string {
    return sha1(JSON.stringify([this.settings, file.name]));
  }

  private serves({ build, depth, stamps }: Entry): boolean {
    return build === this.build && DEPTHS.indexOf(depth) >= DEPTHS.indexOf(this.scope.depth) && areCurrent(stamps);
  }

  private keep(path: string, entry: Omit<Entry, 'last'>, file: InputFile, digest: Digest): FileResult {
    const result = judgeFile(digest, file.name, this.settings);
    writeEntry(path, { ...entry, last: { key: this.keyOf(file), result } });
    this.onWrite();
    return result;
  }
}
