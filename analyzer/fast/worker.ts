import { parentPort, workerData } from 'node:worker_threads';
import { analyzeQuickly } from './analyze-quickly.ts';
import { type Queue, takeFiles } from './queue.ts';

async function work(queue: Queue): Promise<void> {
  for (const [index, file] of takeFiles(queue))
    parentPort?.postMessage([index, await analyzeQuickly(file, queue.settings)]);
}

void work(workerData);
