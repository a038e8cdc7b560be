import { homedir } from 'node:os';
import type { SimpleCommand } from '../../lib/shell/command.ts';
import type { LookUp } from '../../lib/shell/parse.ts';
import { isRooted, toPosix } from '../../lib/shell/paths.ts';
import { topOf } from '../checkout.ts';
import { defaultBranches } from '../git.ts';
import { branchAfter } from './git-call.ts';

const topAt = (dir: string, below = '') => topOf(dir)?.concat(below);

/** Substitutions that only ask where the agent is, with the answer that each would give. None is run. */
const QUESTIONS: [RegExp, (dir: string, earlier: SimpleCommand[]) => string | undefined][] = [
  [/^git rev-parse --show-toplevel$/, (dir) => topAt(dir)],
  [/^git rev-parse --(?:absolute-git|git|git-common)-dir$/, (dir) => topAt(dir, '/.git')],
  [/^(?:realpath|readlink -f) \.$/, (dir) => dir],
  [
    /^git (?:branch --show-current|rev-parse --abbrev-ref (?:HEAD|@)|symbolic-ref (?:-q |--quiet |--short )*HEAD)$/,
    (dir, earlier) => branchAfter(earlier, dir),
  ],
  [/^gh repo view .*defaultBranchRef/, (dir) => defaultBranches(dir)[0]],
];

export const lookUp: LookUp = (expansion, dir, earlier) => {
  if (/^(?:~|\$HOME|\$\{HOME\})$/.test(expansion)) return toPosix(homedir());
  const asked = /^(?:\$\(|`)(.{1,200}?)(?: 2> ?(?:\/dev\/null|&1))?[)`]$/.exec(expansion)?.[1]?.trim();
  if (!asked || !isRooted(dir)) return undefined;
  return QUESTIONS.find(([question]) => question.test(asked))?.[1](dir, earlier);
};
