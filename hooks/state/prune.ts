import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import type { Project } from '../project.ts';
import { addRecord, dayFileAt, dayFiles, holdsIn, readRecords, recordsFolder } from './records.ts';
import { attempt, readRows } from './store.ts';

const FOLDER_BYTES = 200 * 1024 * 1024;

export const keptSince = ({ config }: Project): number => Date.now() - milliseconds(config.state?.keep ?? '30d');

/** Keeps the newest files of a folder, as far as they are young enough and fit. */
function pruneFolder(folder: string, since: number): void {
  const files = (attempt(() => readdirSync(folder)) ?? [])
    .flatMap((name) => attempt(() => ({ path: join(folder, name), stats: statSync(join(folder, name)) })) ?? [])
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const { path, stats } of files) {
    if (stats.mtimeMs < since || bytes > FOLDER_BYTES) attempt(() => rmSync(path));
    bytes += stats.size;
  }
}

export function prune(project: Project): void {
  const since = keptSince(project);
  for (const folder of ['sessions', 'traces']) pruneFolder(join(project.shared, folder), since);
  for (const folder of ['seen', 'logs']) pruneFolder(join(project.local, folder), since);

  const old = dayFiles(project).filter((name) => name < dayFileAt(since));
  if (old.length === 0) return;
  const paths = old.map((name) => join(recordsFolder(project), name));
  // A hold lasts until it is released, so it moves to today's file before its own goes.
  const leaving = new Set(paths.flatMap((path) => readRows(path).map(({ time }) => time)));
  for (const hold of holdsIn(readRecords(project))) if (leaving.has(hold.time)) addRecord(project, hold);
  for (const path of paths) rmSync(path, { force: true });
}
