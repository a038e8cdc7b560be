import { join } from 'node:path';
import { SECOND } from '../config/duration.ts';
import { readIfPresent } from '../lib/files/if-present.ts';
import { type RunOptions, runProgram } from '../lib/process/process.ts';
import type { Checkout } from './checkout.ts';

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

/** A bare repository can be committed as plain files, and its config names programs for git to run. */
export const NO_EMBEDDED_REPOSITORY = ['-c', 'safe.bareRepository=explicit'];

/** What git printed, without the last newline. Undefined if it failed. */
export function git(cwd: string, args: string[], options: Partial<RunOptions> = {}): string | undefined {
  const env = { ...UNATTENDED, ...options.env };
  const { stdout, failure } = runProgram('git', [...NO_EMBEDDED_REPOSITORY, ...args], { ...options, cwd, env });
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

/** Empty on a detached head. During a rebase, the head is detached and this is the branch that is being rebased. */
export function currentBranch(cwd: string): string | undefined {
  const branch = git(cwd, ['branch', '--show-current']);
  if (branch !== '') return branch;
  const gitDir = git(cwd, ['rev-parse', '--absolute-git-dir']) ?? '';
  const rebased = ['rebase-merge', 'rebase-apply'].map((folder) => readIfPresent(join(gitDir, folder, 'head-name')));
  return /^refs\/heads\/(.+)/.exec(rebased.find(Boolean) ?? '')?.[1] ?? '';
}

export interface Upstream {
  remote: string;
  /** Undefined where the clone cannot tell. */
  branch: string | undefined;
  /** The clone lacks `origin/HEAD`, so the branch goes by its name alone. */
  isGuess: boolean;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];
const ASKING_TIME = 3 * SECOND;

/** What this clone knows of `remote`, or else of the remote that this branch tracks: its head, and the usual names. */
function knownOf(cwd: string, wanted?: string) {
  const format = '--format=%(HEAD)%00%(refname)%00%(symref)%00%(upstream:remotename)';
  const patterns = ['HEAD', ...USUAL_DEFAULTS].map((name) => `refs/remotes/*/${name}`);
  const refs = (git(cwd, ['for-each-ref', format, 'refs/heads', ...patterns]) ?? '')
    .split('\n')
    .map((row) => row.split('\0'));
  const tracked = refs.find(([head]) => head === '*')?.[3];
  const known = refs.flatMap(([, name = '']) => /^refs\/remotes\/([^/]+)/.exec(name)?.[1] ?? []);
  const remote =
    [wanted, tracked, 'origin', ...known].find((name) => name && known.includes(name)) ??
    (tracked === '.' ? undefined : tracked);
  const prefix = `refs/remotes/${remote}/`;
  const ref = (branch: string) => refs.find(([, name]) => name === prefix + branch);
  return { remote, head: ref('HEAD')?.[2]?.slice(prefix.length), usual: USUAL_DEFAULTS.filter(ref) };
}

/** The default branch, without the network. Undefined without a remote. */
export function defaultBranch(cwd: string): Upstream | undefined {
  const { remote, head, usual } = knownOf(cwd);
  return remote ? { remote, branch: head || (usual.length === 1 ? usual[0] : undefined), isGuess: !head } : undefined;
}

/** The default branch, for which the remote is asked if the clone does not know. With no answer, all that it may be. */
export function defaultBranches(cwd: string, wanted?: string): string[] {
  const { remote, head, usual } = knownOf(cwd, wanted);
  if (head) return [head];
  // Only a remote of this clone is asked, never an address that a command names.
  const remotes = git(cwd, ['remote'])?.split('\n') ?? [];
  const asked = [wanted, remote, 'origin'].find((name) => name && remotes.includes(name));
  const answer = asked && git(cwd, ['ls-remote', '--symref', '--', asked, 'HEAD'], { timeout: ASKING_TIME });
  const told = /^ref: refs\/heads\/(\S+)/.exec(answer ?? '')?.[1];
  return told ? [told] : [...new Set([...usual, 'main', 'master'])];
}
