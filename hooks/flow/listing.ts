import { existsSync, lstatSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { attempt, fingerprint } from '../state/store.ts';
import { unignoredFilesOf } from './files.ts';

/** How files stand. A `row` changes when its file is edited, or is swapped for an older one. `time` is when that was. */
export type Listing = Map<string, { row: string; time: number }>;

export function listingOf(files: string[]): Listing {
  const listing: Listing = new Map();
  for (const file of files) {
    const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
    if (!stats) continue;
    const row = stats.isDirectory() ? folderRow(file) : `${file} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    listing.set(sep === '/' ? file : resolve(file), { row, time: stats.ctimeMs });
  }
  return listing;
}

/** Among files, a folder is a submodule or a link to a folder. */
function folderRow(folder: string): string {
  const isSubmodule = existsSync(join(folder, '.git')) && !lstatSync(folder).isSymbolicLink();
  return isSubmodule ? fingerprintOf(unignoredFilesOf(folder, '.', '')) : folder;
}

export function fingerprintOfListing(listing: Listing): string {
  const rows = Array.from(listing.values(), ({ row }) => row);
  return fingerprint(rows.sort().join('\n'));
}

/** It changes when a file is edited, added, removed or renamed. */
export const fingerprintOf = (files: string[]): string => fingerprintOfListing(listingOf(files));
