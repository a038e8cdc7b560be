import type { Tests } from '../../config/conditions.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { plural } from '../../lib/text/printable.ts';
import { type Checkout, remembered } from '../checkout.ts';
import { defaultBranch, git } from '../git.ts';
import { operationUnderWay, type Tree, treeOf } from './tree.ts';

interface GitChecked {
  met: boolean;
  fact: string;
  /** The line to use where the config gives none. */
  advice?: string;
}

/** A clone often does not know its remote's default branch, and asking at every step would be too slow. */
const TRUNKS = ['main', 'master', 'trunk', 'develop'];

const met = (fact: string): GitChecked => ({ met: true, fact });
const unmet = (fact: string, advice: string): GitChecked => ({ met: false, fact, advice });

const some = (files: string[]) =>
  `${files.slice(0, 3).join(', ')}${files.length > 3 ? ` and ${files.length - 3} more` : ''}`;

function remoteOf(checkout: Checkout): string | undefined {
  const remotes = remembered(checkout, 'remotes', () => git(checkout.root, ['remote'])?.split('\n') ?? []);
  return remotes.includes('origin') ? 'origin' : remotes[0] || undefined;
}

const unpushed = (checkout: Checkout) =>
  remembered(checkout, 'unpushed', () =>
    Number(git(checkout.root, ['rev-list', '--count', 'HEAD', '--not', '--remotes', '--']) ?? 0),
  );

const GIT_TESTS: Record<Tests['git'], (tree: Tree, checkout: Checkout) => GitChecked> = {
  resolved({ conflicts }, checkout) {
    const file = conflicts[0] && shellWord(conflicts[0]);
    if (file)
      return unmet(
        `there is a conflict in ${some(conflicts)}`,
        `edit ${file} to resolve it, then run \`git add ${file}\``,
      );
    const operation = operationUnderWay(checkout);
    if (!operation) return met('there is no conflict');
    // Without this, git waits for an editor that an agent does not have.
    return unmet(`a git ${operation} is not finished`, `git -c core.editor=true ${operation} --continue`);
  },

  branched({ branch }, checkout) {
    if (!remoteOf(checkout)) return met('there is no remote');
    const advice = 'git switch -c <branch>';
    if (!branch) return unmet('HEAD is on no branch', advice);
    const isDefault = TRUNKS.includes(branch) || branch === defaultBranch(checkout.root)?.branch;
    return isDefault
      ? unmet(`the work is on ${branch}, not on a branch of its own`, advice)
      : met(`the branch is ${branch}`);
  },

  // The agent may be in a subfolder, where a `.` would leave files out. It is needed only in a part of a repository.
  committed: ({ changed }, { root, top }) =>
    changed.length === 0
      ? met('everything is committed')
      : unmet(
          `${some(changed)} ${changed.length > 1 ? 'are' : 'is'} not committed`,
          `git add -A${root === top ? '' : ' .'} && git commit -m "<message>"`,
        ),

  pushed(_, checkout) {
    const remote = remoteOf(checkout);
    const count = remote ? unpushed(checkout) : 0;
    if (!remote || count === 0) return met('there is nothing to push');
    return unmet(`no remote has ${plural(count, 'commit')} of this branch`, `git push -u ${shellWord(remote)} HEAD`);
  },
};

export function gitTest(test: Tests['git'], checkout: Checkout): GitChecked {
  const tree = treeOf(checkout);
  if (tree) return GIT_TESTS[test](tree, checkout);
  return checkout.top
    ? unmet('git cannot read this repository', 'git status')
    : unmet('this is no git repository', 'git init');
}
