// What each further thread of an analysis starts with.
import { join } from 'node:path';
import { loadCompiled } from './compiled.ts';

loadCompiled(join(__dirname, 'worker.cjs'), 'thread');
