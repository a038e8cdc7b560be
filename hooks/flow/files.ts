import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tinyglobby } from '../../lib/files/on-demand.ts';
import { STATE_FOLDER } from '../checkout.ts';
import { git } from '../git.ts';
import { attempt } from '../state/store.ts';
import { withPlainParentheses } from './globs.ts';
import { withName } from './template.ts';

const SKIPPED = ['.git', 'node_modules', STATE_FOLDER];
const GLOB = /[*?]|\[.*\]|\{.*,.*\}/;

export const modifiedAt = (file: string): number => attempt(() => statSync(file).mtimeMs) ?? 0;

export const newestOf = (files: string[]): number => files.reduce((time, file) => Math.max(time, modifiedAt(file)), 0);

/** It enters no further folder once it has more than `enough`. */
export function filesUnder(folder: string, enough = Number.POSITIVE_INFINITY, found: string[] = []): string[] {
  if (found.length > enough) return found;
  for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    if (SKIPPED.includes(entry.name)) continue;
    if (entry.isDirectory()) filesUnder(`${folder}/${entry.name}`, enough, found);
    else found.push(`${folder}/${entry.name}`);
  }
  return found;
}

/** The folder that holds everything a pattern can match. */
export const fixedPart = (pattern: string): string => pattern.replace(/(?:^|\/)[^/]*[*?[{].*$/s, '') || '.';

/** The absolute paths of the files that a file, a folder or a glob stands for. The name is never read as a glob. */
export function filesOf(root: string, template: string, name: string): string[] {
  const path = resolve(root, withName(template, name));
  const found = attempt(() => statSync(path));
  if (found) return found.isDirectory() ? filesUnder(path) : [path];
  if (!GLOB.test(withName(template, ''))) return [];
  const ignore = SKIPPED.filter((folder) => !template.includes(folder)).map((folder) => `**/${folder}/**`);
  const { escapePath, globSync } = tinyglobby();
  return globSync(withName(withPlainParentheses(template), escapePath(name)), { cwd: root, absolute: true, ignore });
}

/** The same, without what git ignores. In a folder, git does the walk, and so never enters a build's output. */
export function unignoredFilesOf(root: string, template: string, name: string): string[] {
  const path = resolve(root, withName(template, name));
  const isFolder = attempt(() => statSync(path).isDirectory());
  const folder = isFolder ? path : resolve(root, fixedPart(withName(template, name)));
  // It fails outside a repository, and on a file that is named outright.
  const listing = git(folder, ['ls-files', '-z', '-co', '--exclude-standard'])?.split('\0');
  if (!listing) return filesOf(root, template, name);
  // A repository that only lies here, such as a worktree, is listed with a slash.
  const listed = new Set(listing.flatMap((file) => (file && !file.endsWith('/') ? [join(folder, file)] : [])));
  return isFolder ? [...listed] : filesOf(root, template, name).filter((file) => listed.has(file));
}
