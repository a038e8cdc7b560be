import { join } from 'node:path';
import type { Checkout } from './checkout.ts';
import { type RunOptions, runProgram } from './programs.ts';

/** Nobody is there to answer a prompt, and a refresh of the index would fight the agent's own git over its lock. */
export const UNATTENDED = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'force',
  SSH_ASKPASS: 'false',
  GCM_INTERACTIVE: 'never',
};

/** What git printed, without the last newline. Undefined if it failed. */
export function git(cwd: string, args: string[], options: Partial<RunOptions> = {}): string | undefined {
  const { stdout, failure } = runProgram('git', args, { ...options, cwd, env: { ...UNATTENDED, ...options.env } });
  return failure ? undefined : stdout.replace(/\n$/, '');
}

/** The absolute paths that are changed or new under `paths`. Undefined without git. */
export function changedFiles(
  { root, top, knownChanged }: Checkout,
  paths: string[],
  flags: string[] = [],
): string[] | undefined {
  if (!top) return undefined;
  const listing = git(root, ['status', '--porcelain', '-z', '-uall', '--no-renames', ...flags, '--', ...paths]);
  const files = listing?.split('\0').flatMap((entry) => (entry ? [join(top, entry.slice(3))] : []));
  for (const file of files ?? []) knownChanged.add(file);
  return files;
}

export const headCommit = (cwd: string): string | undefined => git(cwd, ['rev-parse', '--verify', '-q', 'HEAD']);

export const currentBranch = (cwd: string): string | undefined => git(cwd, ['branch', '--show-current']);

export interface Upstream {
  remote: string;
  branch: string;
}

/** The default branch of `remote`, or else of the remote that this branch tracks, as far as this clone knows. */
export function defaultBranch(cwd: string, remote?: string): Upstream | undefined {
  const format = '--format=%(HEAD)%00%(refname)%00%(symref)%00%(upstream:remotename)';
  const patterns = ['HEAD', 'main', 'master'].map((name) => `refs/remotes/*/${name}`);
  const refs = (git(cwd, ['for-each-ref', format, 'refs/heads', ...patterns]) ?? '')
    .split('\n')
    .map((row) => row.split('\0'));
  const tracked = refs.find(([head]) => head === '*')?.[3];
  const known = refs.flatMap(([, name = '']) => /^refs\/remotes\/([^/]+)/.exec(name)?.[1] ?? []);
  const chosen = [remote, tracked, 'origin', ...known].find((name) => name && known.includes(name));
  const prefix = `refs/remotes/${chosen}/`;
  // Refs come sorted, so HEAD is before main and master.
  const [, name, target] = refs.find(([, each]) => each?.startsWith(prefix)) ?? [];
  return chosen && name ? { remote: chosen, branch: (target || name).slice(prefix.length) } : undefined;
}
