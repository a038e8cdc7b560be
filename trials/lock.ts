import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent } from '../lib/files/if-present.ts';
import { isRunning } from '../lib/process/process.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import type { Shard } from './plan.ts';
import type { Results } from './results.ts';

/** Makes the folder of results, and keeps a second trial from paying for the same runs. It gives the lock's path. */
export function lock(results: Results, { index, of }: Shard = { index: 1, of: 1 }): string {
  const file = join(results.folder, `_running-${index}-of-${of}.pid`);
  const holder = Number(readIfPresent(file));
  if (holder !== process.pid && isRunning(holder))
    throw new UserError(
      `Process ${holder} is running this trial already. Wait for it, or if it is not, delete ${file}.`,
    );
  try {
    results.create();
    writeFileSync(file, String(process.pid));
  } catch (error) {
    throw new UserError(`Cannot write to ${results.folder}: ${causeOf(error)}. Give another folder with --out.`);
  }
  return file;
}
