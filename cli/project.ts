// What the folders around the working directory tell of the user's project.
import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { readIfPresent } from '../lib/files/if-present.ts';
import { isObject, parseJson } from '../lib/files/json.ts';

/** `start` and those above it, as far as the root of its repository. */
export function foldersUpFrom(start: string): string[] {
  const isTop = existsSync(join(start, '.git')) || start === dirname(start);
  return isTop ? [start] : [start, ...foldersUpFrom(dirname(start))];
}

function binsIn(folder: string): [name: string, path: unknown][] {
  const manifest = parseJson(readIfPresent(join(folder, 'package.json')) ?? '');
  if (!isObject(manifest)) return [];
  const { name, bin } = manifest;
  if (isObject(bin)) return Object.entries(bin);
  // A lone path is installed under the package's name, without its scope.
  return typeof name === 'string' ? [[posix.basename(name), bin]] : [];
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
