// What `ran` goes by: the last run of each verb, and how the watched files stood when it ended.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Condition, Tests } from '../../config/conditions.ts';
import { listOf } from '../../config/settings.ts';
import type { Project } from '../project.ts';
import { isCommitted } from '../state/committed.ts';
import { fileName, fingerprint, readState, writeState } from '../state/store.ts';
import { calledAt } from './edits.ts';
import { filesOf, modifiedAt, newestOf, unignoredFilesOf } from './files.ts';
import { fingerprintOfListing, type Listing, listingOf } from './listing.ts';
import { changedDuring, editedTooLate } from './overlap.ts';

export interface Watch {
  verb: string;
  since: string[];
  skipIgnored: boolean;
}

interface Stamp {
  failed?: boolean;
  /** For each watch, a fingerprint of its files. */
  files?: Record<string, string>;
  /** For each watch that has one, a file that was edited during the run. */
  late?: Record<string, string>;
  /** The watched files that changed during the run. */
  written?: string[];
}

/** How things stood when nextline started a verb. */
export interface Start {
  time: number;
  /** By watch. */
  files: Map<string, Listing>;
}

export function watchOf({ config }: Project, given: Tests['ran']): Watch {
  const {
    verb,
    since = config.subject ?? '.',
    skipIgnored = false,
  } = typeof given === 'string' ? { verb: given } : given;
  return { verb, since: listOf(since), skipIgnored };
}

const watchesIn = (project: Project, { ran, not, all = [], any = [] }: Condition): Watch[] =>
  ran ? [watchOf(project, ran)] : [...(not ? [not] : []), ...all, ...any].flatMap((inner) => watchesIn(project, inner));

export const watchesOf = (project: Project): Watch[] =>
  (project.config.stages ?? []).flatMap(({ done }) => watchesIn(project, done));

const filesWatched = ({ root }: Project, { since, skipIgnored }: Watch, name: string) =>
  since.flatMap((path) => (skipIgnored ? unignoredFilesOf : filesOf)(root, path, name));

const listingFor = (project: Project, watch: Watch, name: string) => listingOf(filesWatched(project, watch, name));

/** The folder's inode is in it, so that a stamp from another checkout fits nothing here. */
const stateOf = ({ root }: Project, listing: Listing) => `${statSync(root).ino}-${fingerprintOfListing(listing)}`;

const keyOf = ({ since, skipIgnored }: Watch) => fingerprint(JSON.stringify([since, skipIgnored]));

export const runsFolder = ({ local }: Project): string => join(local, 'runs');

const stampOf = (project: Project, verb: string, name: string) =>
  join(runsFolder(project), `${fileName(`${verb}/${name}`)}.json`);

const watchesOn = (project: Project, verb: string) =>
  new Map(watchesOf(project).flatMap((watch) => (watch.verb === verb ? [[keyOf(watch), watch]] : [])));

export function startOfRun(project: Project, verb: string, name: string | undefined): Start {
  const files = new Map<string, Listing>();
  if (name !== undefined)
    for (const [key, watch] of watchesOn(project, verb)) files.set(key, listingFor(project, watch, name));
  return { time: Date.now(), files };
}

/** A failure takes back the success before it. Without `start`, the run began with the call that the hooks saw, if any. */
export function noteRun(project: Project, verb: string, name: string, succeeded: boolean, start?: Start): void {
  const file = stampOf(project, verb, name);
  const called = calledAt(project, verb);
  const started = start?.time ?? (called > modifiedAt(file) ? called : undefined);
  const { written = [] } = readState<Stamp>(file) ?? {};
  const stamp: Required<Stamp> = { failed: !succeeded, files: {}, late: {}, written: [] };
  for (const [key, watch] of watchesOn(project, verb)) {
    const listings = { before: start?.files.get(key), after: listingFor(project, watch, name) };
    stamp.written = stamp.written.concat(changedDuring(project, listings));
    if (!succeeded) continue;
    const newIsInput = watch.skipIgnored || watch.since.join() !== (project.config.subject ?? '.');
    const late = editedTooLate(project, { ...listings, started, written, newIsInput });
    stamp.files[key] = stateOf(project, listings.after);
    if (late) stamp.late[key] = late;
  }
  writeState(file, { verb, name, ...stamp });
}

/** `late` names a file that was edited during the run. */
type Success = 'none' | 'stale' | 'current' | { late: string };

/** How the last success of a verb stands to the files now. */
export function lastSuccess(project: Project, watch: Watch, name: string): Success {
  const file = stampOf(project, watch.verb, name);
  const stamp = readState<Stamp>(file);
  if (!stamp || stamp.failed) return 'none';
  const then = stamp.files?.[keyOf(watch)];
  const late = stamp.late?.[keyOf(watch)];
  if (then && then !== stateOf(project, listingFor(project, watch, name))) return 'stale';
  if (then) return late ? { late } : 'current';
  // The stamp is older than this watch, or than fingerprints, so only its time can tell.
  if (isCommitted(project, file)) return 'none';
  return newestOf(filesWatched(project, watch, name)) > modifiedAt(file) ? 'stale' : 'current';
}
