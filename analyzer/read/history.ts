import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { runProgram } from '../../lib/process/process.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { isInside } from '../../vendors/folders.ts';
import type { Format } from '../../vendors/format.ts';
import { FORMATS } from '../../vendors/registry.ts';
import { discover, type InputFile, type Inputs } from './discover.ts';
import { readOpening } from './transcript.ts';

export interface HistoryInputs extends Inputs {
  project: string;
  /** Its other working trees, whose sessions count too. */
  worktrees: string[];
  /** Each folder that was looked in, with the number of files taken from it. */
  looked: { title: string; folder: string; files: number }[];
}

/** The root of the repository that holds `cwd`, or `cwd` itself. */
function projectRoot(cwd: string): string {
  for (let dir = cwd; dir !== dirname(dir); dir = dirname(dir)) if (existsSync(join(dir, '.git'))) return dir;
  return cwd;
}

/** The other working trees of the repository at `root`. There are none where git cannot tell. */
function worktreesOf(root: string, env: NodeJS.ProcessEnv): string[] {
  const { stdout } = runProgram('git', ['worktree', 'list', '--porcelain'], { cwd: root, env });
  const listed = [...stdout.matchAll(/^worktree (.+)\nHEAD /gm)].map(([, path = '']) => resolve(path));
  return listed.filter((path) => !isInside(path, [root]));
}

async function startsInside(file: InputFile, roots: string[]): Promise<boolean> {
  const { cwd, problems } = await readOpening(file);
  // A database that cannot be opened may hold the project's sessions, so it is kept to be reported.
  return cwd === undefined ? file.within !== undefined && problems.length > 0 : isInside(cwd, roots);
}

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    // Walking the folder itself reports why it cannot be read.
    return [folder];
  }
}

/** What one folder holds of the projects at `roots`, or without them of every project. */
async function sessionsIn(folder: string, { history, store }: Format, cwd: string, roots?: string[]) {
  const found: Pick<Inputs, 'files' | 'problems'> = { files: [], problems: [] };
  if (!existsSync(folder)) return found;
  for (const place of roots && history?.owns ? subfoldersOf(folder) : [folder]) {
    const answers = roots?.map((root) => history?.owns?.(place, root)) ?? [true];
    if (answers.every((owned) => owned === false)) continue;
    const { files, problems } = await discover([place], cwd);
    for (const file of files) {
      // The user did not name it, so a database without a session is no fault.
      if (store) Object.assign(file, { within: roots, named: !roots && !store.name.test(basename(file.path)) });
      if (!roots || answers.includes(true) || (await startsInside(file, roots))) found.files.push(file);
    }
    found.problems.push(...problems);
  }
  return found;
}

/** The sessions that each host has kept of the project at `cwd`, or of every project. */
export async function findHistory(cwd: string, env: NodeJS.ProcessEnv, allProjects: boolean): Promise<HistoryInputs> {
  const project = projectRoot(realpathSync(cwd));
  const worktrees = allProjects ? [] : worktreesOf(project, env);
  const where = `the history of ${project}`;
  const found: HistoryInputs = { project, worktrees, where, looked: [], files: [], problems: [] };
  const formats = Object.values(FORMATS).sort((a, b) => a.host.localeCompare(b.host));
  // One folder can lie inside another.
  const taken = new Set<string>();
  for (const format of formats) {
    for (const folder of format.history?.folders(env, env.HOME || homedir()) ?? []) {
      const roots = allProjects ? undefined : [project, ...worktrees];
      const { files, problems } = await sessionsIn(resolve(cwd, folder), format, cwd, roots);
      const fresh = files.filter(({ path }) => !taken.has(path) && taken.add(path));
      found.files = found.files.concat(fresh);
      found.problems.push(...problems);
      found.looked.push({ title: format.title, folder, files: fresh.length });
    }
  }
  if (found.files.length > 0) return found;
  const folders = found.looked.map(({ title, folder }) => `  ${title}: ${folder}`);
  const fix = allProjects ? 'Give the path of a transcript.' : 'Give the path of a transcript, or add --all-projects.';
  throw new UserError(
    [`No agent history was found${allProjects ? '' : ` for ${project}`}. Looked in:`, ...folders, fix].join('\n'),
  );
}
