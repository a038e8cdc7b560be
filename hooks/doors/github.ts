import type { SimpleCommand } from '../../lib/shell/command.ts';
import { isRooted } from '../../lib/shell/paths.ts';
import { gapsOf } from '../board/board.ts';
import { deadlineOf } from '../board/cached.ts';
import { gapLine } from '../board/gap.ts';
import { GitHub } from '../board/github.ts';
import { defaultBranches } from '../git.ts';
import { catchUp } from '../state/branch.ts';
import { type ApiCall, apiCall } from './api.ts';
import { type Arguments, readArguments } from './arguments.ts';
import { type Door, refuse } from './door.ts';
import { changesDirectly, FORCED } from './git.ts';
import { gitCall, isUnknown } from './git-call.ts';
import { isFedByXargs } from './inner.ts';

const COMMON = '-R --repo -b --body -F --body-file -t --title --subject';
const VALUED = `${COMMON} -A --author-email --match-head-commit --branch --source --default-branch`;
const VALUED_IN_CREATE = `${COMMON} -a --assignee -B --base -H --head -l --label -m --milestone -p --project -r --reviewer -T --template`;
const DEFAULT = '(default)';

/** The arguments of `gh <group> <verb>`, if the command is that. The operands are those after the verb. */
export function ghCall({ program, args }: SimpleCommand, group: string, ...verbs: string[]): Arguments | undefined {
  if (program !== 'gh') return undefined;
  const read = readArguments(
    args,
    verbs.includes('create') ? VALUED_IN_CREATE : `${VALUED} ${group === 'repo' ? '-s' : ''}`,
  );
  const [first, second, ...operands] = read.operands;
  const fits = first?.text === group && verbs.includes(second?.text ?? '') && !read.has('--help', '-h');
  return fits ? { ...read, operands } : undefined;
}

/** The call, unless it only reads. */
function apiChange(command: SimpleCommand): ApiCall | undefined {
  const call = apiCall(command);
  return call && !/^(?:GET|HEAD)$/.test(call.method) ? call : undefined;
}

const mutates = (call: ApiCall | undefined, mutation: RegExp) =>
  call?.endpoint === 'graphql' && /\bmutation\b/.test(call.body) && mutation.test(call.body);

export const forceByGitHub: Door = (command) => {
  const call = apiChange(command);
  const forcesRef = call?.endpoint.includes('/git/refs/') && call.field('force') === 'true';
  if (forcesRef || mutates(call, /\bupdateRefs?\b.*\bforce:\s*true/s)) return FORCED;
  return ghCall(command, 'repo', 'sync')?.has('--force')
    ? refuse('A forced sync throws away the commits that only this branch has. Sync without --force, or merge.')
    : undefined;
};

export const adminMerge: Door = (command) => {
  const call = apiChange(command);
  if (call?.method === 'DELETE' && /\/(?:branches\/.+\/protection|rulesets)(?:\/|$)/.test(call.endpoint))
    return refuse("This lifts a branch's protections. Meet them, or ask the owner to change them.");
  return ghCall(command, 'pr', 'merge')?.has('--admin')
    ? refuse(
        "An admin merge skips the branch's protections. Meet them and merge without --admin, or ask the owner to merge.",
      )
    : undefined;
};

/** The branch that a command commits to, moves, renames or deletes on GitHub. */
function branchChanged(command: SimpleCommand): string | undefined {
  const sync = ghCall(command, 'repo', 'sync');
  // Without a destination it updates this clone.
  if (sync?.operands[0]) return sync.value('-b', '--branch')?.text ?? DEFAULT;
  if (ghCall(command, 'repo', 'edit')?.has('--default-branch')) return DEFAULT;
  const call = apiChange(command);
  if (!call) return undefined;
  if (mutates(call, /\bcreateCommitOnBranch\b/)) return /branchName"?:\s*"([^"]+)/.exec(call.body)?.[1];
  const path = /^repos\/(?:\$[^/]+(?:\/\$[^/]+)?|[^/]+\/[^/]+)(.*)/.exec(call.endpoint)?.[1];
  if (path === undefined) return undefined;
  if (path.startsWith('/contents/')) return call.field('branch') ?? DEFAULT;
  if (path === '/merges') return call.field('base');
  if (path === '/merge-upstream') return call.field('branch');
  if (path === '') return call.field('default_branch') && DEFAULT;
  return /^\/git\/refs\/heads\/(.+)$/.exec(path)?.[1] ?? /^\/branches\/(.+)\/rename$/.exec(path)?.[1];
}

export const defaultBranchByGitHub: Door = (command, { project }) => {
  const branch = branchChanged(command);
  if (!branch) return undefined;
  if (isUnknown({ text: branch, dynamic: true }))
    return refuse('It cannot be told whether this changes the default branch. Write the name of the branch out.');
  const hit = defaultBranches(project.root).find((name) => branch === name || branch === DEFAULT);
  return hit ? changesDirectly(hit) : undefined;
};

export const mergeWithGaps: Door = (command, { project, earlier }) => {
  const call = apiChange(command);
  if (
    /\/pulls\/[^/]+\/merge$/.test(call?.endpoint ?? '') ||
    mutates(call, /\b(?:mergePullRequest|enablePullRequestAutoMerge)\b/)
  )
    return refuse('A merge through the API cannot be checked. Use `gh pr merge <number>`.');
  const merge = ghCall(command, 'pr', 'merge');
  if (!merge || merge.has('--disable-auto')) return undefined;
  const [selector] = merge.operands;
  const repository = merge.value('-R', '--repo') ?? command.env?.GH_REPO;
  const after = (verb: RegExp) => earlier.some((each) => verb.test(gitCall(each)?.verb ?? ''));
  const switched = after(/^(?:checkout|switch)$/) || earlier.some((each) => ghCall(each, 'pr', 'checkout'));
  const unknown = selector ? selector.dynamic || selector.text === '{}' : switched || isFedByXargs(command);
  if (unknown || repository?.dynamic || !isRooted(command.dir) || after(/^push$/))
    return refuse(
      'It cannot be told what this would merge. Run `gh pr merge` as a command of its own, with the number written out.',
    );
  const pr = new GitHub(command.dir, deadlineOf(project)).view(selector?.text, repository?.text);
  // Another clone may have set a hold since this session began.
  catchUp(project);
  // GitHub itself holds an automatic merge back until CI has passed.
  const gaps = gapsOf(project, pr).filter(({ check }) => !(check === 'ci-running' && merge.has('--auto')));
  if (gaps.length === 0) return undefined;
  return refuse(
    [
      `#${pr.number} is not ready to merge. Close these gaps first, or ask the owner for an exception:`,
      ...gaps.map(gapLine),
    ].join('\n'),
  );
};
