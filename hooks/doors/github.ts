import type { SimpleCommand } from '../../shell/command.ts';
import { isRooted } from '../../shell/paths.ts';
import { words } from '../../text/words.ts';
import { gapsOf } from '../board/board.ts';
import { deadlineOf } from '../board/cached.ts';
import { gapLine } from '../board/gap.ts';
import { GitHub } from '../board/github.ts';
import { type Arguments, type Door, readArguments, refuse } from './door.ts';
import { gitCall, protectedBranches } from './git.ts';
import { removes } from './removal.ts';

const COMMON = '-R --repo -b --body -F --body-file -t --title --subject';
const VALUED = words(`${COMMON} -A --author-email --match-head-commit`);
const VALUED_IN_CREATE = words(
  `${COMMON} -a --assignee -B --base -H --head -l --label -m --milestone -p --project -r --reviewer -T --template`,
);
const VALUED_IN_API = words(
  '-X --method --request -H --header -f --raw-field -F --field -q --jq -t --template --input --hostname -p --preview --cache',
);

/** The arguments of `gh <group> <verb>`, if the command is that. The operands are those after the verb. */
export function ghCall({ program, args }: SimpleCommand, group: string, ...verbs: string[]): Arguments | undefined {
  if (program !== 'gh') return undefined;
  const read = readArguments(args, verbs.includes('create') ? VALUED_IN_CREATE : VALUED);
  const [first, second, ...operands] = read.operands;
  const fits = first?.text === group && verbs.includes(second?.text ?? '') && !read.has('--help', '-h');
  return fits ? { ...read, operands } : undefined;
}

/** The endpoint of a call to GitHub's API with this method, through `gh api` or curl. */
function endpointOf({ program, args }: SimpleCommand, method: RegExp): string {
  if (program !== 'curl' && (program !== 'gh' || args[0]?.text !== 'api')) return '';
  const { operands, value } = readArguments(args, VALUED_IN_API);
  if (!method.test(value('-X', '--method', '--request')?.text ?? '')) return '';
  const address = program === 'gh' ? operands[1] : args.find(({ text }) => text.startsWith('https://api.github.com/'));
  return address?.text.replace(/^(?:https:\/\/[^/]+(?:\/api\/v3)?)?\/?|\/$/g, '') ?? '';
}

export const adminMerge: Door = (command) => {
  const merge = ghCall(command, 'pr', 'merge');
  if (!merge?.has('--admin') || merge.value('--admin')?.text === 'false') return undefined;
  return refuse(
    "An admin merge skips the branch's protections. Meet them and merge without --admin, or ask the owner to merge.",
  );
};

export const deleteRepository: Door = (command, { project: { top } }) => {
  const local = top !== undefined && removes(command, `${top}/.git`);
  const remote =
    ghCall(command, 'repo', 'delete') || /^repos\/(?:[^/]+\/[^/]+|\$[^/]+)$/.test(endpointOf(command, /^delete$/i));
  return local || remote
    ? refuse('Deleting a repository cannot be undone. Tell the owner why it should go, and leave it to them.')
    : undefined;
};

export const defaultBranchByApi: Door = (command, { project }) => {
  const branch = /\/git\/refs\/heads\/(.+)$/.exec(endpointOf(command, /^(?:delete|patch)$/i))?.[1];
  if (!branch || !(branch.includes('$') || protectedBranches(project.root).includes(branch))) return undefined;
  return refuse(
    'This may move or delete the default branch. Name a branch of your own, and open a pull request for it.',
  );
};

export const mergeWithGaps: Door = (command, { project, earlier }) => {
  if (/\/pulls\/[^/]+\/merge$/.test(endpointOf(command, /^put$/i)))
    return refuse('A merge through the API cannot be checked. Use `gh pr merge <number>`.');
  const merge = ghCall(command, 'pr', 'merge');
  if (!merge || merge.has('--disable-auto')) return undefined;
  const [selector] = merge.operands;
  const repository = merge.value('-R', '--repo');
  const moved = earlier.some(
    (each) => /^(?:push|checkout|switch)$/.test(gitCall(each)?.verb ?? '') || ghCall(each, 'pr', 'checkout'),
  );
  if (selector?.dynamic || repository?.dynamic || !isRooted(command.dir) || moved)
    return refuse(
      'It cannot be told what this would merge. Run `gh pr merge` as a command of its own, with the number written out.',
    );
  const pr = new GitHub(command.dir, deadlineOf(project)).view(selector?.text, repository?.text);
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
