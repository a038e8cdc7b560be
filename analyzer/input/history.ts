import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { resolvePath } from '../../shell/paths.ts';
import { UserError } from '../../text/user-error.ts';
import type { Format } from '../../vendors/format.ts';
import { FORMATS } from '../../vendors/registry.ts';
import { OPENING_RECORDS, type ReadState, readTranscript } from '../read.ts';
import { discover, type InputFile, type Inputs } from './discover.ts';

export interface HistoryInputs extends Inputs {
  project: string;
  /** Each folder that was looked in, with the number of files taken from it. */
  looked: { title: string; folder: string; files: number }[];
}

/** The root of the repository that holds `cwd`, or `cwd` itself. */
function projectRoot(cwd: string): string {
  for (let dir = cwd; dir !== dirname(dir); dir = dirname(dir)) if (existsSync(join(dir, '.git'))) return dir;
  return cwd;
}

async function startsInside(file: InputFile, root: string): Promise<boolean> {
  let cwd: string | undefined;
  const enough = ({ records }: ReadState) => cwd !== undefined || records >= OPENING_RECORDS;
  await readTranscript(file, (entry) => (cwd ??= 'cwd' in entry ? entry.cwd : undefined), { enough });
  return cwd !== undefined && `${resolvePath('.', cwd)}/`.startsWith(`${resolvePath('.', root)}/`);
}

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    // Walking the folder itself reports why it cannot be read.
    return [folder];
  }
}

/** The sessions that each host has kept of the project at `cwd`, or of every project. */
export async function findHistory(cwd: string, env: NodeJS.ProcessEnv, allProjects: boolean): Promise<HistoryInputs> {
  const project = projectRoot(realpathSync(cwd));
  const found: HistoryInputs = { project, where: `the history of ${project}`, looked: [], files: [], problems: [] };
  for (const { title, history } of Object.values<Format>(FORMATS)) {
    for (const folder of history?.folders(env, env.HOME || homedir()) ?? []) {
      const before = found.files.length;
      const places = !existsSync(folder) ? [] : history?.owns && !allProjects ? subfoldersOf(folder) : [folder];
      for (const place of places) {
        const owned = allProjects || history?.owns?.(place, project);
        if (owned === false) continue;
        const { files, problems } = await discover([place], cwd);
        for (const file of files) if (owned || (await startsInside(file, project))) found.files.push(file);
        found.problems.push(...problems);
      }
      found.looked.push({ title, folder, files: found.files.length - before });
    }
  }
  if (found.files.length > 0) return found;
  const folders = found.looked.map(({ title, folder }) => `  ${title}: ${folder}`);
  const fix = allProjects ? 'Give the path of a transcript.' : 'Give the path of a transcript, or add --all-projects.';
  throw new UserError(
    [`No agent history was found${allProjects ? '' : ` for ${project}`}. Looked in:`, ...folders, fix].join('\n'),
  );
}
