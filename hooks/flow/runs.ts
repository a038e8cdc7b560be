// What `ran` goes by: the last run of each verb, and how the watched files stood when it ended.
import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Condition, Tests } from '../../config/conditions.ts';
import { listOf } from '../../config/settings.ts';
import type { Project } from '../project.ts';
import { isCommitted } from '../state/committed.ts';
import { attempt, fileName, fingerprint, readState, writeState } from '../state/store.ts';
import { filesOf, modifiedAt, newestOf, unignoredFilesOf } from './files.ts';

export interface Watch {
  verb: string;
  since: string[];
  skipIgnored: boolean;
}

interface Stamp {
  failed?: boolean;
  /** For each watch, a fingerprint of its files. */
  files?: Record<string, string>;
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

const filesWatched = ({ root }: Project, { since, skipIgnored }: Watch, name: string) =>
  since.flatMap((path) => (skipIgnored ? unignoredFilesOf : filesOf)(root, path, name));

/** It changes when a file is edited, added, removed or renamed, or is swapped for an older one. */
export function fingerprintOf(files: string[]): string {
  const rows = files.flatMap((file) => {
    const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
    // Among files, a folder is a submodule or a link to a folder.
    if (stats?.isDirectory())
      return !existsSync(join(file, '.git')) || lstatSync(file).isSymbolicLink()
        ? [file]
        : [fingerprintOf(unignoredFilesOf(file, '.', ''))];
    return stats ? [`${file} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`] : [];
  });
  return fingerprint(rows.sort().join('\n'));
}

/** The folder's inode is in it, so that a stamp from another checkout fits nothing here. */
const stateOf = (project: Project, watch: Watch, name: string) =>
  `${statSync(project.root).ino}-${fingerprintOf(filesWatched(project, watch, name))}`;

const keyOf = ({ since, skipIgnored }: Watch) => fingerprint(JSON.stringify([since, skipIgnored]));

export const runsFolder = ({ local }: Project): string => join(local, 'runs');

const stampOf = (project: Project, verb: string, name: string) =>
  join(runsFolder(project), `${fileName(`${verb}/${name}`)}.json`);

/** A failure takes back the success before it. */
export function noteRun(project: Project, verb: string, name: string, succeeded: boolean): void {
  const watches = (project.config.stages ?? []).flatMap(({ done }) => watchesIn(project, done));
  const states = watches
    .filter((watch) => succeeded && watch.verb === verb)
    .map((watch) => [keyOf(watch), stateOf(project, watch, name)]);
  const stamp: Stamp = succeeded ? { files: Object.fromEntries(states) } : { failed: true };
  writeState(stampOf(project, verb, name), { verb, name, ...stamp });
}

/** How the last success of a verb stands to the files now. */
export function lastSuccess(project: Project, watch: Watch, name: string): 'none' | 'stale' | 'current' {
  const file = stampOf(project, watch.verb, name);
  const stamp = readState<Stamp>(file);
  if (!stamp || stamp.failed) return 'none';
  const then = stamp.files?.[keyOf(watch)];
  if (then) return then === stateOf(project, watch, name) ? 'current' : 'stale';
  // The stamp is older than this watch, or than fingerprints, so only its time can tell.
  if (isCommitted(project, file)) return 'none';
  return newestOf(filesWatched(project, watch, name)) > modifiedAt(file) ? 'stale' : 'current';
}
