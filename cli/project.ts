// What the folders around the working directory tell of the user's project.
import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { binsIn } from '../lib/files/package-bins.ts';

/** `start` and those above it, as far as the root of its repository. */
export function foldersUpFrom(start: string): string[] {
  const isTop = existsSync(join(start, '.git')) || start === dirname(start);
  return isTop ? [start] : [start, ...foldersUpFrom(dirname(start))];
}

/** `tools`, with the `bin` entries of each package.json from these folders up. */
export function withPackageBins(tools: Record<string, string[]>, starts: string[]): Record<string, string[]> {
  const all = new Map(Object.entries(tools));
  for (const [name, bin] of [...new Set(starts.flatMap(foldersUpFrom))].flatMap(binsIn)) {
    if (typeof bin !== 'string') continue;
    const path = posix.normalize(bin);
    all.set(name, [...new Set([...(all.get(name) ?? []), `node ${path}`, path])]);
  }
  return Object.fromEntries(all);
}
