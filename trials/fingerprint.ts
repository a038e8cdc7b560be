// Tells whether stored runs were made under the trial as it stands. Only hashes are stored: a variant's env can be secret.
import { createHash } from 'node:crypto';
import { join, resolve, sep } from 'node:path';
import { CONFIG_NAME } from '../config/find.ts';
import type { Config } from '../config/schema.ts';
import { git } from '../hooks/git.ts';
import { readIfPresent } from '../lib/files/if-present.ts';

const BETWEEN_WORDS = /\$\{?NEXTLINE_PROJECT\}?"?\/|[\s"'`;|&<>()=]/;

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

const contentOf = (path: string) => digestOf(readIfPresent(path) ?? null);

/** Covers `settings`, the commands, and the project's files that the commands name, such as `./seed.sh`. */
export function fingerprintOf(root: string, settings: unknown, commands: (string | undefined)[]): string {
  const named = commands
    .flatMap((command) => command?.split(BETWEEN_WORDS) ?? [])
    .map((word) => resolve(root, word))
    .filter((path) => path.startsWith(root + sep) && path !== join(root, CONFIG_NAME));
  return digestOf([settings, commands, named.flatMap((path) => readIfPresent(path) ?? [])]);
}

/** Covers the files that git tracks. Others come and go with reports and builds. Null outside git. */
export function projectState(root: string, { trial, analyze, check, rehearse, ...acting }: Config): string | null {
  const tracked = git(root, ['ls-files', '-z'])?.split('\0');
  const files = tracked?.filter((file) => file && file !== CONFIG_NAME);
  return files ? digestOf([acting, files.map((file) => [file, contentOf(join(root, file))])]) : null;
}
