import { lstatSync } from 'node:fs';
import { readText } from './encoding.ts';

const MAX_BYTES = 64 * 1024 * 1024;

/** A plain file's text, or undefined when there is none to read. */
export function readIfPresent(path: string): string | undefined {
  try {
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? readText(path) : undefined;
  } catch {
    return undefined;
  }
}
