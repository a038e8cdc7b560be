import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { configCache, type Project } from '../project.ts';
import { lastingAmong } from './lasting.ts';
import { dayFileAt, dayFiles, parseRecord, readRecords, recordsFolder } from './records.ts';
import { attempt, namesIn, stateLines, writeLines } from './store.ts';

const FOLDER_BYTES = 200 * 1024 * 1024;

export const keptSince = ({ config }: Project): number => Date.now() - milliseconds(config.state?.keep ?? '30d');

/** Keeps the newest files of a folder, as far as they are young enough and fit. */
function pruneFolder(folder: string, since: number): void {
  const files = (attempt(() => namesIn(folder)) ?? [])
    .flatMap((name) => attempt(() => ({ path: join(folder, name), stats: lstatSync(join(folder, name)) })) ?? [])
    .filter(({ stats }) => stats.isFile())
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const { path, stats } of files) {
    if (stats.mtimeMs < since || bytes > FOLDER_BYTES) attempt(() => rmSync(path));
    bytes += stats.size;
  }
}

function pruneRecords(project: Project, since: number): void {
  const old = dayFiles(project).filter((name) => name < dayFileAt(since));
  if (old.length === 0) return;
  const lasts = lastingAmong(readRecords(project), Boolean(project.config.state?.branch));
  const stays = (line: string) => {
    const record = parseRecord(line);
    return record && lasts(record);
  };
  for (const file of old.map((name) => join(recordsFolder(project), name))) {
    const lines = stateLines(file).filter(Boolean);
    const kept = lines.filter(stays);
    if (kept.length === 0) rmSync(file, { force: true });
    else if (kept.length < lines.length) writeLines(file, kept);
  }
}

export function prune(project: Project): void {
  const since = keptSince(project);
  for (const folder of ['seen', 'logs', 'steps']) pruneFolder(join(project.local, folder), since);
  // The config may only be absent from this branch, and may keep more.
  if (project.isBare) return;
  for (const folder of ['sessions', 'traces']) pruneFolder(join(project.shared, folder), since);
  const configs = configCache();
  if (configs) pruneFolder(configs, since);
  pruneRecords(project, since);
}
