// State that came with a commit was written by somebody else, and decides nothing here.
import { dirname } from 'node:path';
import { type Checkout, remembered } from '../checkout.ts';
import { git } from '../git.ts';
import { stateLines } from './store.ts';

/** Undoes what a user's settings and attributes can do to the output of `git grep`. */
export const PLAIN_GREP = ['--text', '--no-color', '--no-line-number', '--no-column'];

/** Each line that git tracks in a state folder. */
export const committedLines = (checkout: Checkout, folder: string): Set<string> =>
  remembered(checkout, `committed ${folder}`, () => {
    const args = ['grep', '--cached', '--recurse-submodules', ...PLAIN_GREP, '-h', '-e', '', '--', folder];
    return new Set(checkout.top ? git(dirname(folder), args)?.split(/\r?\n/) : []);
  });

/** Whether a state file came with a commit. */
export function isCommitted(checkout: Checkout, file: string): boolean {
  const committed = committedLines(checkout, dirname(dirname(file)));
  return stateLines(file).some((line) => line && committed.has(line));
}
