// What a command in a copy printed, and the words for why it failed.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Ended } from './scratch.ts';

/** Of a longer output only the end is read, which is where a line or an error comes. */
const MAX_OUTPUT = 2 ** 20;

export function endOf(file: string): string {
  const handle = openSync(file, 'r');
  try {
    const { size } = fstatSync(handle);
    const buffer = Buffer.alloc(Math.min(size, MAX_OUTPUT));
    readSync(handle, buffer, { position: size - buffer.length });
    return buffer.toString();
  } finally {
    closeSync(handle);
  }
}

/** Without blank rows and stack frames. */
export const lastRows = (file: string, rows: number): string =>
  endOf(file)
    .split('\n')
    .filter((row) => row.trim() && !/^\s+at /.test(row))
    .slice(-rows)
    .join('\n');

export const hasFailed = ({ exit, timedOut }: Ended): boolean => exit !== 0 || timedOut;

/** How a command ended, with its last words, as the end of a sentence. They are not masked yet. */
export function endingOf({ exit, timedOut, stderr }: Ended): string {
  const said = lastRows(stderr, 3);
  return `${timedOut ? 'ran out of time' : `exited with ${exit}`}${said && `: ${said}`}`;
}
