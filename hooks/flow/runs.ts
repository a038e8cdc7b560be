import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { fileName, readState, writeState } from '../state/store.ts';

const stampOf = ({ local }: Checkout, verb: string, name: string) =>
  join(local, 'runs', `${fileName(`${verb}/${name}`)}.json`);

/** A failure takes back the success before it. */
export function noteRun(checkout: Checkout, verb: string, name: string, succeeded: boolean): void {
  const stamp = stampOf(checkout, verb, name);
  if (succeeded) writeState(stamp, { verb, name });
  else rmSync(stamp, { force: true });
}

/** A file as old as the last success. Its time is off the same clock as the files that it is compared with. */
export function successStamp(checkout: Checkout, verb: string, name: string): string | undefined {
  const stamp = stampOf(checkout, verb, name);
  return readState(stamp) ? stamp : undefined;
}
