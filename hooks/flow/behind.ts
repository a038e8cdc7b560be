import { join } from 'node:path';
import { MINUTE } from '../../config/duration.ts';
import { startAndLeave } from '../../lib/process/process.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { plural } from '../../lib/text/printable.ts';
import type { Checkout } from '../checkout.ts';
import { defaultBranch, git, NO_EMBEDDED_REPOSITORY, UNATTENDED, type Upstream } from '../git.ts';
import { writeState } from '../state/store.ts';
import { modifiedAt } from './files.ts';
import { operationUnderWay } from './tree.ts';

function inBackground(cwd: string, args: string[]): void {
  const giveUp = ['-c', 'http.lowSpeedLimit=1', '-c', 'http.lowSpeedTime=60'];
  const env = { ...process.env, ...UNATTENDED };
  startAndLeave('git', [...NO_EMBEDDED_REPOSITORY, ...giveUp, ...args], { cwd, env });
}

/** Starts a fetch and leaves it running. What it brings is seen at a later prompt. */
function refresh({ root, shared }: Checkout, { remote, branch, isGuess }: Upstream): void {
  const stamp = join(shared, 'cache', 'fetch.json');
  if (Math.abs(Date.now() - modifiedAt(stamp)) < 10 * MINUTE) return;
  writeState(stamp, { remote, branch });
  // It makes the missing `origin/HEAD`, as a clone would have.
  if (isGuess) inBackground(root, ['remote', 'set-head', '--auto', '--', remote]);
  const only = ['--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules'];
  if (branch)
    inBackground(root, ['fetch', ...only, '--', remote, `+refs/heads/${branch}:refs/remotes/${remote}/${branch}`]);
}

/** The line for a checkout that lacks commits of its upstream's default branch. */
export function behindLine(checkout: Checkout): string | undefined {
  // A merge is no advice in the middle of another operation.
  const upstream = checkout.top && !operationUnderWay(checkout) && defaultBranch(checkout.root);
  if (!upstream) return undefined;
  const name = `${upstream.remote}/${upstream.branch}`;
  const range = `HEAD...refs/remotes/${name}`;
  const counts = upstream.branch && git(checkout.root, ['rev-list', '--left-right', '--count', range]);
  refresh(checkout, upstream);
  const [ahead, behind] = counts?.split('\t').map(Number) ?? [];
  // A detached HEAD is at an old commit on purpose, as in a bisection or a submodule.
  if (!behind || !git(checkout.root, ['symbolic-ref', '-q', 'HEAD'])) return undefined;
  // A shallow clone may lack the commit where the two parted. Its counts are then wrong, and git refuses the merge.
  if (!git(checkout.root, ['merge-base', 'HEAD', `refs/remotes/${name}`])) return undefined;
  const update = `git merge ${ahead ? '' : '--ff-only '}${shellWord(name)}`;
  return `behind: this checkout is ${plural(behind, 'commit')} behind ${name}. Update it with \`${update}\``;
}
