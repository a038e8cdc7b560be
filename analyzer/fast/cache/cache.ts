import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { packageFile } from '../../../lib/files/package-file.ts';
import { DEPTHS, type Digest, type Scope } from '../../digest/digest.ts';
import { type DigestOptions, digestFile } from '../../digest/file.ts';
import type { InputFile } from '../../read/discover.ts';
import { Neighbours } from '../../read/neighbours.ts';
import { stampOf } from '../../read/stamp.ts';
import { storeOf } from '../../read/store.ts';
import { type Entry, readEntry, sha1, writeEntry } from './entry.ts';
import { LinelessList } from './lineless.ts';

/** What is to be made of each digest. */
export interface Use {
  scope: Scope;
  /** Differs wherever the result may, for one digest and one name of its file. */
  key: string;
  make(digest: Digest, file: string): object;
}

const areCurrent = (stamps: Entry['stamps']) =>
  Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);

/** Keeps each file's digest in a folder, with the result that was last made of it. */
export class DigestCache {
  private readonly build = readFileSync(packageFile('dist/build-id'), 'utf8');
  private readonly lineless: LinelessList | undefined;

  constructor(
    private readonly folder: string,
    private readonly use: Use,
    private readonly onWrite: () => void,
  ) {
    const { markers, hints, depth } = use.scope;
    const name = sha1(JSON.stringify([this.build, markers, hints]));
    // At any other depth, a digest without a line still has its sessions.
    if (depth === 'lines') this.lineless = new LinelessList(join(folder, `${name}.lineless`));
  }

  async resultOf(file: InputFile, options: DigestOptions): Promise<object> {
    const { scope, make } = this.use;
    const name = sha1(JSON.stringify([file.path, file.within, scope.markers, scope.hints]));
    const listed = this.lineless?.get(name);
    if (listed && areCurrent(listed.stamps))
      return make({ format: listed.format, problems: [], skipped: false, sessions: [] }, file.name);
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
    const { format, sessions, problems } = digest;
    // What is said of a file that is no transcript depends on how it was named.
    if (!format) return make(digest, file.name);
    if (sessions.length + problems.length === 0 && this.lineless?.add(name, { format, stamps })) {
      this.onWrite();
      return make(digest, file.name);
    }
    const entry = { build: this.build, depth: scope.depth, stamps, digest: serialize(digest) };
    return this.keep(path, entry, file, digest);
  }

  /** Writes what it has held back. */
  close(): void {
    this.lineless?.save();
  }

  private keyOf(file: InputFile): string {
    return sha1(`${this.use.key} ${file.name}`);
  }

  private serves({ build, depth, stamps }: Entry): boolean {
    return build === this.build && DEPTHS.indexOf(depth) >= DEPTHS.indexOf(this.use.scope.depth) && areCurrent(stamps);
  }

  private keep(path: string, entry: Omit<Entry, 'last'>, file: InputFile, digest: Digest): object {
    const result = this.use.make(digest, file.name);
    writeEntry(path, { ...entry, last: { key: this.keyOf(file), result } });
    this.onWrite();
    return result;
  }
}
