import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import type { Io } from './io.ts';

export function say(io: Io, text: string): void {
  io.stdout.write(`${mask(printable(text))}\n`);
}

export function sayJson(io: Io, value: object): void {
  const masked = (_: string, field: unknown) => (typeof field === 'string' ? mask(field) : field);
  io.stdout.write(`${JSON.stringify({ version: 1, ...value }, masked, 2)}\n`);
}
