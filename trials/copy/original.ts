// What is copied: how far up the project reaches, and what in it is left out.
import { accessSync, constants, type Dirent, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { STATE_FOLDER, topOf } from '../../hooks/checkout.ts';
import { attempt } from '../../hooks/state/store.ts';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { isObject, parseJson } from '../../lib/files/json.ts';
import { holdsResults } from '../results.ts';
import { isScratch } from '../scratch.ts';
import { gitIn } from './repository.ts';
import { isWithin } from './walk.ts';

export interface Original {
  /** The folder of the config. */
  root: string;
  env: NodeJS.ProcessEnv;
}

function isWorkspace(folder: string): boolean {
  const manifest = parseJson(readIfPresent(join(folder, 'package.json')) ?? '');
  return (isObject(manifest) && 'workspaces' in manifest) || existsSync(join(folder, 'pnpm-workspace.yaml'));
}

/** The repository, since a package runs its neighbours' code. A repository of dotfiles is no project. */
export function topFor({ root, env }: Original): string {
  const home = attempt(() => realpathSync(env.HOME || homedir())) ?? '/';
  const holdsHome = (folder: string) => folder === '/' || isWithin(folder, home);
  const repository = topOf(root);
  if (repository === root) return root;
  const isIgnored = () => gitIn(root, ['check-ignore', '-q', '.']) !== undefined;
  if (repository && !holdsHome(repository) && !isIgnored()) return repository;
  for (let folder = root; !holdsHome(folder) && folder !== repository; folder = dirname(folder))
    if (isWorkspace(folder)) return folder;
  return root;
}

export const isPythonEnvironment = (folder: string): boolean =>
  existsSync(join(folder, 'pyvenv.cfg')) || existsSync(join(folder, 'conda-meta'));

/** Packages that are shared through a link, as between worktrees, are copied: an install would change them. */
export function sharedPackagesAt(top: string, link: string): string | undefined {
  if (basename(link) !== 'node_modules' && !isPythonEnvironment(link)) return undefined;
  const real = attempt(() => realpathSync(link));
  const isApart = real && !isWithin(top, real) && !isWithin(real, top);
  return isApart && statSync(real).isDirectory() ? real : undefined;
}

export function isLeftOut(path: string, entry: Dirent): boolean {
  if (entry.name === '.git' || entry.name === STATE_FOLDER) return true;
  return entry.isDirectory() && (isScratch(path) || holdsResults(path));
}

export const isReadable = (path: string): boolean => attempt(() => accessSync(path, constants.R_OK) ?? true) ?? false;
