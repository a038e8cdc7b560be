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
}

export type Done = [index: number, result: object];

/** Takes files until none is left. */
export async function work(
  queue: Queue,
  deliver: (done: Done) => void,
  onBytes?: (bytes: number) => void,
): Promise<void> {
  const { job, files, order, taken, settings } = queue;
  for (;;) {
    const index = order[Atomics.add(taken, 0, 1)] ?? -1;
    const file = files[index];
    if (!file) return;
    const digest = await digestFile(file, JOBS[job].scope(settings), {
      onBytes: (bytes) => onBytes?.(Math.min(bytes, file.size)),
    });
    deliver([index, JOBS[job].run(digest, file.name, settings)]);
  }
}
