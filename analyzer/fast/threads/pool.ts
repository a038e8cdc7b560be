import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { defaultCacheFolder } from '../../../lib/files/cache-folder.ts';
import { packageFile } from '../../../lib/files/package-file.ts';
import type { InputFile } from '../../read/discover.ts';
import type { FileResult } from '../../results/file.ts';
import type { Settings } from '../../settings.ts';
import { openCache, prune } from '../cache/folder.ts';
import { type Done, type Queue, work } from './queue.ts';
import { SharedTexts } from './shared-texts.ts';

interface Progress {
  files: number;
  totalFiles: number;
  /** From 0 to 1. */
  share: number;
}

/** How the work is done. None of it changes the result. */
export interface RunOptions {
  /** Threads to use. */
  jobs?: number;
  /** Parses every row, also of files that cannot hold a line, and uses no cache. */
  plain?: boolean;
  /** Keeps digests for later runs: in the user's cache folder, or in the one given. */
  cache?: boolean | string;
  onProgress?: (progress: Progress) => void;
}

/** A thread takes about as long to start as this much takes to read. */
const BYTES_PER_THREAD = 20_000_000;
const MAX_DEFAULT_THREADS = 4;
/** That of Node 20. Later versions allow up to four times as much, which costs memory and gains no time. */
const resourceLimits = { maxYoungGenerationSizeMb: 48 };

const sharedCounter = () => new Int32Array(new SharedArrayBuffer(4));

/** The result of each file, in the order of `files` whatever the number of threads. This thread is one of them. */
export async function judgeFiles(
  files: InputFile[],
  settings: Settings,
  { jobs, plain, cache, onProgress }: RunOptions,
): Promise<FileResult[]> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const threads = Math.min(
    files.length,
    jobs ?? Math.min(MAX_DEFAULT_THREADS, availableParallelism(), Math.ceil(total / BYTES_PER_THREAD)),
  );
  const order = files.map((_, index) => index).sort((a, b) => (files[b]?.size ?? 0) - (files[a]?.size ?? 0));
  const home = cache === true ? defaultCacheFolder(process.env) : cache;
  const folder = home && !plain ? openCache(home) : undefined;
  const written = sharedCounter();
  const queue: Queue = {
    files,
    order,
    taken: sharedCounter(),
    settings,
    plain,
    cache: folder ? { folder, written } : undefined,
  };
  const results: FileResult[] = [];
  const done = { files: 0, bytes: 0 };
  const report = (underWay: number) =>
    onProgress?.({ files: done.files, totalFiles: files.length, share: (done.bytes + underWay) / (total || 1) });
  const finish = ([index, result]: Done) => {
    results[index] = result;
    done.files++;
    done.bytes += files[index]?.size ?? 0;
    report(0);
  };

  const texts = new SharedTexts();
  const receive = (message: Done) => {
    texts.shareIn(message);
    finish(message);
  };

  const workers = Array.from(
    { length: threads - 1 },
    () => new Worker(packageFile('dist/thread.cjs'), { workerData: queue, execArgv: [], resourceLimits }),
  );
  try {
    await Promise.all([
      ...workers.map((worker) => once(worker.on('message', receive), 'exit')),
      work(queue, receive, report),
    ]);
  } finally {
    // After an error in one thread, the others take no further file.
    Atomics.store(queue.taken, 0, files.length);
  }
  if (folder && Atomics.load(written, 0)) prune(folder);
  return results;
}
