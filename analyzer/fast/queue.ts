import type { InputFile } from '../input/discover.ts';
import type { Settings } from '../settings.ts';

/** The work that all threads share. `taken` counts the files that have been started, and lies in shared memory. */
export interface Queue {
  files: InputFile[];
  /** Indexes of `files`, the largest first, so that no thread is left with a big one at the end. */
  order: number[];
  taken: Int32Array;
  settings: Settings;
}

export function* takeFiles({ files, order, taken }: Queue): Generator<[index: number, file: InputFile]> {
  for (;;) {
    const index = order[Atomics.add(taken, 0, 1)] ?? -1;
    const file = files[index];
    if (!file) return;
    yield [index, file];
  }
}
