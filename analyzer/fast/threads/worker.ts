import { parentPort, workerData } from 'node:worker_threads';
import { work } from './queue.ts';

void work(workerData, (done) => parentPort?.postMessage(done));
