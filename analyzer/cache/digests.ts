import { createHash } from 'node:crypto';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { packageFile } from '../../files/package-file.ts';
import { DEPTHS, type Digest, type Scope } from '../digest/digest.ts';
import { type DigestOptions, digestFile } from '../digest/file.ts';
import type { InputFile } from '../input/discover.ts';
import { Neighbours } from '../input/neighbours.ts';
import { stampOf } from '../input/stamp.ts';
import { storeOf } from '../input/store.ts';

interface Entry {
  build: string;
  depth: Scope['depth'];
  /** Those of the transcript and of each file that was looked for around it, by path. */
  stamps: Record<string, string>;
  digest: Digest;
}

const sha1 = (data: string | Buffer) => createHash('sha1').update(data).digest('hex');
const CHECKSUM_LENGTH = 40;

/** Keeps digests in a folder. An entry is its checksum and its JSON. Whatever goes wrong here only costs time. */
export class DigestCache {
  private readonly build = readFileSync(packageFile('dist/build-id'), 'utf8');

  constructor(
    private readonly folder: string,
    private readonly onWrite: () => void,
  ) {}

  async digestOf(file: InputFile, scope: Scope, options: DigestOptions): Promise<Digest> {
    if (file.temporary) return digestFile(file, scope, options);
    const path = join(
      this.folder,
      `${sha1(JSON.stringify([file.path, file.within, scope.markers, scope.hints]))}.digest`,
    );
    const kept = read(path);
    if (kept && this.serves(kept, scope)) return kept.digest;

    // Taken first, so that a file that changes while it is read does not match its entry.
    const own = [file.path, ...(storeOf(file)?.companions(file.path) ?? [])].map((each) => [each, stampOf(each)]);
    const neighbours = new Neighbours(file.path);
    const digest = await digestFile(file, scope, { ...options, neighbours });
    const stamps = { ...neighbours.stamps, ...Object.fromEntries(own) };
    // What is said of a file that is no transcript depends on how it was named.
    if (digest.format) this.write(path, { build: this.build, depth: scope.depth, stamps, digest });
    return digest;
  }

  private serves({ build, depth, stamps }: Entry, scope: Scope): boolean {
    if (build !== this.build || DEPTHS.indexOf(depth) < DEPTHS.indexOf(scope.depth)) return false;
    return Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
  }

  private write(path: string, entry: Entry): void {
    const draft = `${path}.${process.pid}-${threadId}`;
    try {
      const json = Buffer.from(JSON.stringify(entry));
      writeFileSync(draft, Buffer.concat([Buffer.from(sha1(json)), json]), { mode: 0o600 });
      renameSync(draft, path);
      this.onWrite();
    } catch {
      if (stampOf(draft)) rmSync(draft, { force: true });
    }
  }
}

function read(path: string): Entry | undefined {
  try {
    const bytes = readFileSync(path);
    const json = bytes.subarray(CHECKSUM_LENGTH);
    return bytes.toString('latin1', 0, CHECKSUM_LENGTH) === sha1(json) ? JSON.parse(json.toString()) : undefined;
  } catch {
    return undefined;
  }
}
