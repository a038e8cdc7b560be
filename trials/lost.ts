// The words for why a run was lost to the set-up.
import { readIfPresent } from '../files/if-present.ts';
import type { Ended } from './scratch.ts';

/** The last rows of a program's output, where its error is. */
export const tailOf = (file: string, rows: number): string =>
  (readIfPresent(file) ?? '')
    .split('\n')
    .filter((row) => row.trim() && !/^\s+at /.test(row))
    .slice(-rows)
    .join('\n');

export function failureOf(what: string, { exit, timedOut, stderr }: Ended): string {
  const said = tailOf(stderr, 3);
  return `${what} ${timedOut ? 'ran out of time' : `exited with ${exit}`}${said && `: ${said}`}`;
}
