// A trial's runs are never copies of one another, although an agent may give each of them the same ids.
import { basename, dirname } from 'node:path';
import { mask } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { InputFile } from './discover.ts';
import { OUTCOME } from './run-record.ts';

interface RunOfFile {
  /** The folder of the run. It is empty for a file that belongs to none. */
  run: string;
  /** Adds the run to a session's id, where another run has that id too. */
  sessionId(id: string): string;
}

/** For each file, the run that it belongs to. It is empty unless there are several. */
export function runsOfFiles(files: InputFile[], idsIn: (at: number) => string[]): RunOfFile[] {
  const folders = new Set(files.flatMap(({ name }) => (basename(name) === OUTCOME ? dirname(name) : [])));
  if (folders.size < 2) return [];
  const above = (name: string): string => {
    const folder = dirname(name);
    if (folders.has(folder)) return folder;
    return folder === name ? '' : above(folder);
  };
  const runs = files.map(({ name }) => above(name));
  const users = new Map<string, Set<string>>();
  for (const [at, run] of runs.entries())
    for (const id of idsIn(at)) users.set(id, (users.get(id) ?? new Set()).add(run));
  return runs.map((run) => ({
    run,
    sessionId: (id) => (run && users.get(id)?.size !== 1 ? `${id} in ${oneLine(mask(run))}` : id),
  }));
}
