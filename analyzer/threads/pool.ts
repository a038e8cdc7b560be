import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { packageFile } from '../../files/package-file.ts';
import type { InputFile } from '../input/discover.ts';
import type { Settings } from '../settings.ts';
import type { JobName, JobResult } from './jobs.ts';
import { type Done, type Queue, work } from './queue.ts';
import { SharedTexts } from './shared-texts.ts';

export interface Progress {
  files: number;
  totalFiles: number;
  /** From 0 to 1. */
  share: number;
}

/** How the work is done. None of it changes the result. */
export interface RunOptions {
  /** Threads to use. */
  jobs?: number;
  /** Parses every row, also of files that cannot hold a line. */
  plain?: boolean;
  onProgress?: (progress: Progress) => void;
}

/** A thread takes about as long to start as this much takes to read. */
const BYTES_PER_THREAD = 20_000_000;
const MAX_DEFAULT_THREADS = 4;

/** The result of each file, in the order of `files` whatever the number of threads. This thread is one of them. */
export async function runJob<Name extends JobName>(
  job: Name,
  files: InputFile[],
  settings: Settings,
  { jobs, onProgress }: RunOptions,
): Promise<JobResult<Name>[]> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const threads = Math.min(
    files.length,
    jobs ?? Math.min(MAX_DEFAULT_THREADS, availableParallelism(), Math.ceil(total / BYTES_PER_THREAD)),
  );
  const order = files.map((_, index) => index).sort((a, b) => (files[b]?.size ?? 0) - (files[a]?.size ?? 0));
  const queue: Queue = { job, files, order, taken: new Int32Array(new SharedArrayBuffer(4)), settings };
  const results: JobResult<Name>[] = [];
  const done = { files: 0, bytes: 0 };
  const report = (underWay: number) =>
    onProgress?.({ files: done.files, totalFiles: files.length, share: (done.bytes + underWay) / (total || 1) });
  const finish = ([index, result]: Done) => {
    results[index] = result as JobResult<Name>;
    done.files++;
    done.bytes += files[index]?.size ?? 0;
    report(0);
  };

  const texts = new SharedTexts();
  const receive = (message: Done) => {
    texts.shareIn(message);
    finish(message);
  };

  const { Worker } = threads > 1 ? await import('node:worker_threads') : {};
  const elsewhere = Array.from(
    { length: threads - 1 },
    () => Worker && new Worker(packageFile('dist/worker.cjs'), { workerData: queue, execArgv: [] }),
  );
  await Promise.all([
    ...elsewhere.map((worker) => worker && once(worker.on('message', receive), 'exit')),
    work(queue, finish, report),
  ]);
  return results;
}
