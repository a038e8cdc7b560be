import { existsSync } from 'node:fs';
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { fullText } from '../../lib/shell/words.ts';
import { defaultBranches } from '../git.ts';
import { textsOf } from './arguments.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { branchAfter, type GitCall, gitCall, isUnknown, newName } from './git-call.ts';
import { isFedByXargs } from './inner.ts';
import { PushRoutes, withoutPrefix } from './push-routes.ts';

const EVERY = '*';

function pushIn(command: SimpleCommand): GitCall | undefined {
  const call = gitCall(command);
  if (call?.verb === 'subtree' && call.operands[0]?.text === 'push')
    return { ...call, operands: call.operands.slice(1) };
  return (call?.verb === 'push' || call?.verb === 'send-pack') && !call.has('--dry-run', '-n') ? call : undefined;
}

/** What is pushed. `-c remote.origin.push=...` stands in where the command names nothing. */
function refspecsOf({ operands, settings }: GitCall): Word[] {
  const named = operands.slice(1).filter((_, at) => operands[at]?.text !== 'tag');
  const set = settings.flatMap((setting) => /^remote\..+\.push=(.*)/.exec(setting)?.[1] ?? []);
  return named.length > 0 ? named : set.map((text) => ({ text, dynamic: false }));
}

export const FORCED = refuse(
  'A force push overwrites history that others may have. Add a commit on top and push that, or push to a new branch.',
);

export const forcePush: Door = (command) => {
  const push = pushIn(command);
  if (!push) return undefined;
  // git takes any start of a long flag that fits no other.
  const forced = push.has('-f', '--force') || push.words.some(({ text }) => /^--(?:force-w|mi)/.test(text));
  return forced || refspecsOf(push).some(({ text }) => text.startsWith('+')) ? FORCED : undefined;
};

/** The branches that a push writes to or deletes. Undefined for one that cannot be told. */
function targetsOf(push: GitCall, earlier: SimpleCommand[]): (string | undefined)[] {
  const { dir } = push;
  const refspecs = refspecsOf(push);
  if (push.has('--all', '--branches', '--mirror')) return [EVERY];
  const routes = new PushRoutes(push, earlier);
  const targetOf = (refspec: string) =>
    withoutPrefix(refspec.split(':').at(-1) ?? '').replace(/^(?:refs\/\*)?$/, EVERY);
  const current = () => dir && branchAfter(earlier, dir);
  const resolved = (target: string) => (target === 'HEAD' || target === '@' ? current() : target);
  if (refspecs.length === 0) {
    if (push.has('--tags')) return [];
    const branch = current();
    if (branch === undefined) return [undefined];
    const configured = routes.refspecs(branch);
    if (configured.length > 0) return configured.map(targetOf).map(resolved);
    return [routes.mode() === 'matching' ? EVERY : routes.targetOf(branch)];
  }
  const made = earlier.flatMap((command) => newName(gitCall(command)) ?? []).map(fullText);
  return refspecs.map((refspec) => {
    const { dynamic } = refspec;
    const target = targetOf(fullText(refspec));
    if (!(dynamic && made.includes(target)) && isUnknown({ text: target, dynamic })) return undefined;
    // git looks up where a branch goes only if the command names that branch alone.
    const isRouted = resolved(target) === target && !fullText(refspec).includes(':') && !push.has('-d', '--delete');
    return isRouted ? routes.targetOf(target) : resolved(target);
  });
}

function branchesDeleted(call: GitCall | undefined): string[] {
  if (call?.verb === 'branch' && call.has('-d', '-D', '--delete')) return textsOf(call.operands);
  if (call?.verb === 'branch' && call.has('-m', '-M', '--move')) return textsOf(call.operands.slice(0, -1));
  const ref = call?.verb === 'update-ref' && call.has('-d') ? call.operands[0]?.text : undefined;
  return ref ? [ref.replace('refs/heads/', '')] : [];
}

export const changesDirectly = (branch: string): Objection =>
  refuse(`This changes ${branch}, the default branch, directly. Push a branch of your own and open a pull request.`);

export const defaultBranchDoor: Door = (command, { project, earlier }) => {
  const call = gitCall(command);
  // A worktree that this same line adds is not there yet.
  const dir = call?.dir && existsSync(call.dir) ? call.dir : project.root;
  const deleted = branchesDeleted(call);
  const doomed = deleted.length > 0 && defaultBranches(dir).find((name) => deleted.includes(name));
  if (doomed) return refuse(`${doomed} is the default branch. Keep it, and delete only branches whose work is merged.`);
  const push = pushIn(command);
  if (!push) return undefined;
  const targets = targetsOf(push, earlier);
  const [remote, refspec] = push.operands;
  const hit = defaultBranches(dir, remote?.text).find((name) => targets.includes(name) || targets.includes(EVERY));
  if (hit) return changesDirectly(hit);
  // A lone variable may hold a branch as well as the remote.
  const lone = command.program === 'git' && remote?.dynamic && !refspec && !push.has('--tags');
  if (!targets.includes(undefined) && !lone && !isFedByXargs(command)) return undefined;
  return refuse('It cannot be told which branch this pushes to. Write it out, as in `git push origin my-branch`.');
};
