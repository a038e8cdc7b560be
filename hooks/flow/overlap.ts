// A file that changes while a verb runs was either written by the verb, or edited too late for it.
import { relative, resolve } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { git } from '../git.ts';
import { editedAt } from './edits.ts';
import type { Listing } from './listing.ts';

export interface Overlap {
  /** When the run started, where that is known. */
  started: number | undefined;
  /** Only a run that nextline started has this. */
  before: Listing | undefined;
  after: Listing;
  /** The files that changed during the verb's previous run too, and so are taken to be its own writing. */
  written: string[];
  /** Whether a new file is work for the verb. Where a whole folder is watched, it is the verb's product. */
  newIsInput: boolean;
}

/** The files that were edited, added or removed during the run, from the config's folder. */
export function changedDuring({ root }: Checkout, { before, after }: Pick<Overlap, 'before' | 'after'>): string[] {
  const files = before ? [...new Set([...before.keys(), ...after.keys()])] : [];
  return files.filter((file) => before?.get(file)?.row !== after.get(file)?.row).map((file) => relative(root, file));
}

function editedByAgent(checkout: Checkout, { started, after }: Overlap): string | undefined {
  if (!started) return undefined;
  const [file] = [...after].find(([file, { time }]) => time >= started && editedAt(checkout, file) >= started) ?? [];
  return file && relative(checkout.root, file);
}

function unexplained(checkout: Checkout, overlap: Overlap): string | undefined {
  const { root } = checkout;
  const [written, old] = [new Set(overlap.written), (file: string) => overlap.before?.has(resolve(root, file))];
  const files = changedDuring(checkout, overlap).filter(
    (file) => !written.has(file) && (overlap.newIsInput || old(file)),
  );
  if (files.length === 0) return undefined;
  // This command takes each path as it is, and refuses to be told so.
  const options = { input: files.join('\0'), env: { GIT_LITERAL_PATHSPECS: '0' } };
  const ignored = new Set(git(root, ['check-ignore', '-z', '--stdin'], options)?.split('\0'));
  return files.find((file) => !ignored.has(file));
}

/** A file that the verb may not have seen as it is now. */
export const editedTooLate = (checkout: Checkout, overlap: Overlap): string | undefined =>
  editedByAgent(checkout, overlap) ?? unexplained(checkout, overlap);
