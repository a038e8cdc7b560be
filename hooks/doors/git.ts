import { existsSync } from 'node:fs';
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { fullText } from '../../lib/shell/words.ts';
import { defaultBranches, git } from '../git.ts';
import { textsOf } from './arguments.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { branchAfter, type GitCall, gitCall, isUnknown, newName } from './git-call.ts';
import { isFedByXargs } from './inner.ts';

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

/** With push.default set to matching, a bare push takes every branch that the remote has too. */
function pushesMatching({ settings }: GitCall, dir: string): boolean {
  const given = settings.findLast((setting) => setting.startsWith('push.default='))?.split('=')[1];
  return (given ?? git(dir, ['config', 'push.default'])) === 'matching';
}

/** The branches that a push writes to or deletes. Undefined for one that cannot be told. */
function targetsOf(push: GitCall, earlier: SimpleCommand[]): (string | undefined)[] {
  const { dir } = push;
  const refspecs = refspecsOf(push);
  if (push.has('--all', '--branches', '--mirror')) return [EVERY];
  if (refspecs.length === 0) {
    if (push.has('--tags')) return [];
    if (!dir) return [undefined];
    if (pushesMatching(push, dir)) return [EVERY];
    const { name, moved } = branchAfter(earlier, dir);
    // With push.default set to upstream, a branch goes to the one that it tracks.
    const mapped = moved ? undefined : git(dir, ['rev-parse', '--abbrev-ref', '@{push}']);
    return [mapped?.replace(/^[^/]+\//, '') ?? name];
  }
  const made = earlier.flatMap((command) => newName(gitCall(command)) ?? []).map(fullText);
  return refspecs.map((refspec) => {
    const { dynamic } = refspec;
    const target = (fullText(refspec).split(':').at(-1) ?? '').replace(/^\+?(?:(?:refs\/)?heads\/)?/, '');
    if (dynamic && made.includes(target)) return target;
    if (target === 'HEAD' || target === '@') return dir && branchAfter(earlier, dir).name;
    return isUnknown({ text: target, dynamic }) ? undefined : target.replace(/^(?:refs\/\*)?$/, EVERY);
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
