import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';

export const STATE_FOLDER = '.nextline';

/** Where a project and its state are. It is worked out without starting git, which a quiet hook cannot afford. */
export interface Checkout {
  /** The folder of nextline.yaml. */
  root: string;
  /** The top of the git working tree, if there is one. */
  top: string | undefined;
  /** State about this working tree's files. A sandboxed verb can write here. */
  local: string;
  /** State that all worktrees share. It is `local` in the main one. */
  shared: string;
  /** Files that git has called changed during this command, so that it need not be asked again. */
  knownChanged: Set<string>;
  /** What else has been found out during this command. */
  answers: Map<string, unknown>;
}

export function remembered<Answer>({ answers }: Checkout, question: string, ask: () => Answer): Answer {
  if (!answers.has(question)) answers.set(question, ask());
  return answers.get(question) as Answer;
}

export function topOf(start: string): string | undefined {
  for (let dir = start; ; dir = dirname(dir)) {
    if (existsSync(join(dir, '.git'))) return dir;
    if (dir === dirname(dir)) return undefined;
  }
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
export function gitFolder(top: string): string {
  const link = join(top, '.git');
  return statSync(link).isDirectory() ? link : resolve(top, readFileSync(link, 'utf8').replace('gitdir:', '').trim());
}

export function mainTreeOf(top: string): string {
  try {
    const gitDir = gitFolder(top);
    if (dirname(gitDir) === top) return top;
    const common = resolve(gitDir, readFileSync(join(gitDir, 'commondir'), 'utf8').trim());
    return basename(common) === '.git' ? dirname(common) : common;
  } catch {
    // A submodule has no commondir: it is its own main tree.
    return top;
  }
}

export function checkoutAt(folder: string): Checkout {
  const root = realpathSync.native(folder);
  const top = topOf(root);
  const mainRoot = top ? join(mainTreeOf(top), relative(top, root)) : root;
  return {
    root,
    top,
    local: join(root, STATE_FOLDER),
    shared: join(mainRoot, STATE_FOLDER),
    knownChanged: new Set(),
    answers: new Map(),
  };
}
