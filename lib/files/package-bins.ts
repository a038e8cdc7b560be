import { join, posix } from 'node:path';
import { readIfPresent } from './if-present.ts';
import { isObject, parseJson } from './json.ts';

/** The programs that the package.json in a folder installs. */
export function binsIn(folder: string): [name: string, path: unknown][] {
  const manifest = parseJson(readIfPresent(join(folder, 'package.json')) ?? '');
  if (!isObject(manifest)) return [];
  const { name, bin } = manifest;
  if (isObject(bin)) return Object.entries(bin);
  // A lone path is installed under the package's name, without its scope.
  return typeof name === 'string' && bin !== undefined ? [[posix.basename(name), bin]] : [];
}
