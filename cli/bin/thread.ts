// What each further thread of an analysis starts with.
import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import type { Queue } from '../../analyzer/fast/threads/queue.ts';
import { loadCompiled } from './compiled.ts';

const { settings }: Queue = workerData;
const job = settings.audit ? 'audit' : 'judge';
loadCompiled(join(__dirname, 'worker.cjs'), settings.hints ? `${job}-hints` : job);
