import { setImmediate } from 'node:timers/promises';
import { DigestCache } from '../cache/digests.ts';
import { digestFile } from '../digest/file.ts';
import type { InputFile } from '../input/discover.ts';
import type { Settings } from '../settings.ts';
import { JOBS, type JobName } from './jobs.ts';

/** The work that all threads share. `taken` counts the files that have been started, and lies in shared memory. */
export interface Queue {
  job: JobName;
  files: InputFile[];
  /** Indexes of `files`, the largest first, so that no thread is left with a big one at the end. */
  order: number[];
  taken: Int32Array;
  settings: Settings;
  plain: boolean | undefined;
  /** The folder of the cache, and in shared memory whether any thread wrote to it. */
  cache: { folder: string; written: Int32Array } | undefined;
}

export type Done = [index: number, result: object];

/** Takes files until none is left. */
export async function work(
  queue: Queue,
  deliver: (done: Done) => void,
  onBytes?: (bytes: number) => void,
): Promise<void> {
  const { job, files, order, taken, settings, plain, cache } = queue;
  const scope = JOBS[job].scope(settings);
  const kept = cache && new DigestCache(cache.folder, () => Atomics.store(cache.written, 0, 1));
  for (;;) {
    const index = order[Atomics.add(taken, 0, 1)] ?? -1;
    const file = files[index];
    if (!file) return;
    const options = { plain, onBytes: (bytes: number) => onBytes?.(Math.min(bytes, file.size)) };
    const digest = await (kept?.digestOf(file, scope, options) ?? digestFile(file, scope, options));
    deliver([index, JOBS[job].run(digest, file.name, settings)]);
    // Signals and messages from other threads get their turn here.
    await setImmediate();
  }
}
