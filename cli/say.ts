import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import type { Io } from './io.ts';

/** For the project's own lines, which can be run only as they were written. */
export const unmasked = (text: string): string => text;

export function say(io: Io, text: string, shown = mask): void {
  io.stdout.write(`${shown(printable(text))}\n`);
}

export function sayJson(io: Io, value: object, shown = mask): void {
  const replacer = (_: string, field: unknown) => (typeof field === 'string' ? shown(field) : field);
  io.stdout.write(`${JSON.stringify({ version: 1, ...value }, replacer, 2)}\n`);
}
