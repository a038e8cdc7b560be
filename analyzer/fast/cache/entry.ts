// An entry of the cache is one file: a checksum, and then the value in V8's own format.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Scope } from '../../digest/digest.ts';
import type { FileResult } from '../../results/file.ts';

export interface Entry {
  build: string;
  depth: Scope['depth'];
  /** Those of the transcript and of each file that was looked for around it, by path. */
  stamps: Record<string, string>;
  /** Serialized apart, so that it is read only when the last result does not serve. */
  digest: Buffer;
  /** What was last made of the digest, and a hash of all else that went into that. */
  last: { key: string; result: FileResult };
}

export const sha1 = (data: string | Buffer): string => createHash('sha1').update(data).digest('hex');
const CHECKSUM_LENGTH = 40;

/** Undefined for one that is missing, torn, being written, or from a later Node. */
export function readEntry(path: string): Entry | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const bytes = readFileSync(path);
    const value = bytes.subarray(CHECKSUM_LENGTH);
    return bytes.toString('latin1', 0, CHECKSUM_LENGTH) === sha1(value) ? deserialize(value) : undefined;
  } catch {
    return undefined;
  }
}

export function writeEntry(path: string, entry: Entry): void {
  const value = serialize(entry);
  try {
    writeFileSync(path, Buffer.concat([Buffer.from(sha1(value)), value]), { mode: 0o600 });
  } catch {
    // A cache that cannot be written only costs time.
  }
}
