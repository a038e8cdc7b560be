import { join } from 'node:path';
import { MINUTE, milliseconds } from '../../config/duration.ts';
import { settingsOf } from '../../config/settings.ts';
import { plural } from '../../lib/text/printable.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import type { Project } from '../project.ts';
import { isCommitted } from '../state/committed.ts';
import { ageOf, attempt, readState, writeState } from '../state/store.ts';

/** A source's data, if there is any, and what went wrong, if it is not fresh. */
export interface Reading<Data> {
  data?: Data;
  trouble?: string;
}

export const deadlineOf = ({ config }: Project): number =>
  Date.now() + milliseconds(settingsOf(config.board)?.timeout ?? '5s');

/** Reads a source that can be slow or absent, and falls back on its last good answer. */
export function freshOrStale<Data>(project: Project, name: string, read: () => Data): Reading<Data> {
  const file = join(project.shared, 'cache', `${name}.json`);
  try {
    const data = read();
    attempt(() => writeState(file, { time: new Date().toISOString(), data }));
    return { data };
  } catch (error) {
    const last = readState<{ time: string; data: Data }>(file);
    if (!last || isCommitted(project, file)) return { trouble: causeOf(error) };
    return {
      data: last.data,
      trouble: `stale, read ${plural(Math.round(ageOf(last) / MINUTE), 'minute')} ago: ${causeOf(error)}`,
    };
  }
}
