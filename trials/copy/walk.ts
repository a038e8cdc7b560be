import { type Dirent, readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

export const isWithin = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);

/** Waiting for each file is several times slower than blocking. Pauses let Ctrl-C be heard, and other runs keep their times. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> | undefined {
  let resumed = performance.now();
  const pause = async () => {
    await setImmediate();
    signal?.throwIfAborted();
    resumed = performance.now();
  };
  return () => (performance.now() - resumed > SLICE_MS ? pause() : undefined);
}

/** Gets a path from the top, and tells whether to go into it. */
type Visitor = (path: string, entry: Dirent) => boolean;

/** Visits a folder before what it holds. */
export async function walk(top: string, signal: AbortSignal | undefined, visit: Visitor): Promise<void> {
  const pace = pacer(signal);
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const entry of readdirSync(`${top}/${prefix}`, { withFileTypes: true })) {
      if (visit(prefix + entry.name, entry)) prefixes.push(`${prefix}${entry.name}/`);
      await pace();
    }
  }
}
