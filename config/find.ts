import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const CONFIG_NAME = 'nextline.yaml';

/** The nearest nextline.yaml at or above `start`, looking no further than the root of its repository. */
export function findConfig(start: string): string | undefined {
  for (let dir = resolve(start); ; dir = dirname(dir)) {
    const file = join(dir, CONFIG_NAME);
    if (existsSync(file)) return file;
    if (existsSync(join(dir, '.git')) || dir === dirname(dir)) return undefined;
  }
}
