import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file in dist/, whether the caller runs from there or from source. */
export const builtFile = (name: string): string =>
  join(dirname(createRequire(import.meta.url).resolve('nextline/package.json')), 'dist', name);
