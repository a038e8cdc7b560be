// How the working tree stands: one `git status` serves every question of a command.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Checkout, gitFolder, remembered } from '../checkout.ts';
import { git } from '../git.ts';

export interface Tree {
  head: string;
  /** Undefined on a detached HEAD. */
  branch: string | undefined;
  /** Changed, new and removed files, relative to the config's folder. */
  changed: string[];
  conflicts: string[];
}

/** How many fields stand before the path, in each kind of row of `--porcelain=v2`. */
const FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };

/** Undefined where git cannot tell. What is uncommitted inside another repository is that one's matter. */
export const treeOf = (checkout: Checkout): Tree | undefined =>
  remembered(checkout, 'tree', () => {
    const { root, top } = checkout;
    const flags = ['--branch', '--no-ahead-behind', '-z', '-uall', '--no-renames', '--ignore-submodules=dirty'];
    const rows = top ? git(root, ['status', '--porcelain=v2', ...flags, '--', '.'])?.split('\0') : undefined;
    if (!top || !rows) return undefined;
    const header = (name: string) => rows.find((row) => row.startsWith(`# branch.${name} `))?.split(' ')[2] ?? '';
    const paths = (kinds: string[]) =>
      rows
        .filter((row) => kinds.includes(row.charAt(0)) && !row.endsWith('/'))
        .map((row) => relative(root, join(top, row.split(' ').slice(FIELDS[row.charAt(0)]).join(' '))));
    const branch = header('head') === '(detached)' ? undefined : header('head');
    return { head: header('oid'), branch, changed: paths(Object.keys(FIELDS)), conflicts: paths(['u']) };
  });

/** What git leaves in its folder while an operation waits to be finished. */
const OPERATIONS = {
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  'rebase-merge': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function operationUnderWay({ top }: Checkout): string | undefined {
  const folder = top && gitFolder(top);
  return folder && Object.entries(OPERATIONS).find(([sign]) => existsSync(join(folder, sign)))?.[1];
}
