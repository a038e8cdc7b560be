import { setImmediate } from 'node:timers/promises';
import { digestFile } from '../../digest/file.ts';
import type { InputFile } from '../../read/discover.ts';
import type { Settings } from '../../settings.ts';
import { DigestCache, type Use } from '../cache/cache.ts';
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
  const use: Use = {
    scope: JOBS[job].scope(settings),
    key: JSON.stringify([job, settings]),
    make: (digest, name) => JOBS[job].run(digest, name, settings),
  };
  const kept = cache && new DigestCache(cache.folder, use, () => Atomics.store(cache.written, 0, 1));
  for (;;) {
    const index = order[Atomics.add(taken, 0, 1)] ?? -1;
    const file = files[index];
    if (!file) return kept?.close();
    const options = { plain, onBytes: (bytes: number) => onBytes?.(Math.min(bytes, file.size)) };
    if (kept && !file.temporary) deliver([index, await kept.resultOf(file, options)]);
    else deliver([index, use.make(await digestFile(file, use.scope, options), file.name)]);
    // Signals and messages from other threads get their turn here.
    await setImmediate();
  }
}
