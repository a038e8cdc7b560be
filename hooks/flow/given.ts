// The line that a verb gave with `--next`. It is kept, so that the hooks can say it where no verb has.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import type { Project } from '../project.ts';
import { fileName, readState, writeState } from '../state/store.ts';
import { modifiedAt } from './files.ts';
import type { OwnLines } from './step-command.ts';

interface Given extends OwnLines {
  /** The config's own step at that time. Once that has moved, it is the newer word. */
  over: string;
}

/** Without `subject` in the config, the hooks know no names, and the last line of any verb is the step. */
const fileOf = ({ local, config }: Project, name: string | undefined) =>
  join(local, 'steps', `${fileName((config.subject && name) || 'project')}.json`);

/** It tells a file that was written here from one that came with a commit. */
const placeOf = ({ root }: Project) => statSync(root).ino;

/** Whether a verb of the project in `root` has ever given a line. */
export const hasGivenLines = (root: string): boolean => existsSync(join(root, '.nextline', 'steps'));

export function givenLines(project: Project, name: string | undefined): Given | undefined {
  const file = fileOf(project, name);
  const kept = readState<{ given?: Given; place: number }>(file);
  if (!kept?.given || kept.place !== placeOf(project)) return undefined;
  return Date.now() - modifiedAt(file) < milliseconds(project.config.recent ?? '3h') ? kept.given : undefined;
}

/** Without `given`, the last line is over. */
export function keepGiven(project: Project, name: string | undefined, given: Given | undefined): void {
  if (given || givenLines(project, name)) writeState(fileOf(project, name), { given, place: placeOf(project) });
}
