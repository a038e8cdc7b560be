// Which files somebody is working on. A submodule shows as one path, so git is asked again inside it.
import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { groupBy } from '../../lib/text/lists.ts';
import { type Checkout, topOf } from '../checkout.ts';
import { changedFiles, git } from '../git.ts';

const isRepository = (path: string) => existsSync(join(path, '.git'));

/** The repository that holds a path: this one, or a submodule of it. */
const ownerOf = ({ root, top = root }: Checkout, path: string) =>
  relative(top, path).startsWith('..') ? top : (topOf(path) ?? top);

/** The absolute paths that are changed or new under `paths`. Undefined without git. */
export function changedUnder(checkout: Checkout, paths: string[], flags: string[] = []): string[] | undefined {
  if (!checkout.top) return undefined;
  const absolute = paths.map((path) => resolve(checkout.root, path));
  const lists = [...groupBy(absolute, (path) => ownerOf(checkout, path))].map(([top, inside]) =>
    changedFiles({ ...checkout, root: top, top }, inside, flags)?.flatMap((file) =>
      resolve(file) !== top && isRepository(file)
        ? [resolve(file), ...(changedUnder(checkout, [file], flags) ?? [])]
        : file,
    ),
  );
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** The files of the commits that were made in this working tree since a time. What was cloned or pulled is not among them. */
export function committedUnder(checkout: Checkout, path: string, since: number): string[] {
  if (!checkout.top) return [];
  const folder = resolve(checkout.root, path);
  const top = ownerOf(checkout, folder);
  const made = ['--walk-reflogs', '--grep-reflog=^commit', `--since=${new Date(since).toISOString()}`];
  const names = ['--format=', '--name-only', '-z', '--root', '--no-renames', '--no-show-signature', '--no-follow'];
  const files = git(top, ['log', ...made, ...names, 'HEAD', '--', folder])?.split('\0') ?? [];
  return files
    .flatMap((file) => (file ? [join(top, file)] : []))
    .flatMap((file) => (isRepository(file) ? committedUnder(checkout, file, since) : file));
}
