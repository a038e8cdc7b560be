import { setImmediate } from 'node:timers/promises';
import { scopeOf } from '../../digest/digest.ts';
import type { InputFile } from '../../read/discover.ts';
import { type FileResult, judgeFile } from '../../results/file.ts';
import type { Settings } from '../../settings.ts';
import { DigestCache } from '../cache/cache.ts';
import { digestFile } from '../digest-file.ts';

/** The work that all threads share. `taken` counts the files that have been started, and lies in shared memory. */
export interface Queue {
  files: InputFile[];
  /** Indexes of `files`, the largest first, so that no thread is left with a big one at the end. */
  order: number[];
  taken: Int32Array;
  settings: Settings;
  plain: boolean | undefined;
  /** The folder of the cache, and in shared memory whether any thread wrote to it. */
  cache: { folder: string; written: Int32Array } | undefined;
}

export type Done = [index: number, result: FileResult];

/** Takes files until none is left. */
export async function work(
  queue: Queue,
  deliver: (done: Done) => void,
  onBytes?: (bytes: number) => void,
): Promise<void> {
  const { files, order, taken, settings, plain, cache } = queue;
  const kept = cache && new DigestCache(cache.folder, settings, () => Atomics.store(cache.written, 0, 1));
  for (;;) {
    const index = order[Atomics.add(taken, 0, 1)] ?? -1;
    const file = files[index];
    if (!file) return;
    const options = { plain, onBytes: (bytes: number) => onBytes?.(Math.min(bytes, file.size)) };
    if (kept && !file.temporary) deliver([index, await kept.resultOf(file, options)]);
    else deliver([index, judgeFile(await digestFile(file, scopeOf(settings), options), file.name, settings)]);
    // Signals and messages from other threads get their turn here.
    await setImmediate();
  }
}
