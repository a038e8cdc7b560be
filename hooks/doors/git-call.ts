import { posix } from 'node:path';
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { isRooted, resolvePath } from '../../lib/shell/paths.ts';
import { fullText } from '../../lib/shell/words.ts';
import { topOf } from '../checkout.ts';
import { currentBranch, git } from '../git.ts';
import { type Arguments, readArguments } from './arguments.ts';
import { rowOf } from './door.ts';

const GLOBAL_VALUED = /^(?:-[Cc]|--(?:git-dir|work-tree|namespace|config-env))$/;
const CREATING = '-b -B -c -C --create --force-create --orphan';
const VALUED: Record<string, string> = {
  push: '-o --push-option --repo --receive-pack --exec',
  checkout: CREATING,
  switch: CREATING,
  worktree: '-b -B --reason',
  restore: '-s --source',
  rebase: '-x --exec --onto -s --strategy -X --strategy-option',
  clean: '-e --exclude',
  stash: '-m --message',
  tag: '-m --message -F --file -u',
  subtree: '-P --prefix -b --branch -m --message --annotate --onto',
};

export interface GitCall extends Arguments {
  verb: string;
  /** The words after the verb. */
  words: Word[];
  /** What `-c` sets, as `name=value`. */
  settings: string[];
  /** Undefined where only the shell knows. */
  dir: string | undefined;
}

/** A git command behind its global flags. A program in a variable may be git too. */
export function gitCall({ program, name, args, dir: start, env }: SimpleCommand): GitCall | undefined {
  if (program !== 'git' && program !== 'hub' && !name.dynamic) return undefined;
  const into = (from: string, path: Word | undefined) => (!path || path.dynamic ? '.' : resolvePath(from, path.text));
  const settings: string[] = [];
  let [dir, gitDir, at] = [start, env?.GIT_DIR, 0];
  for (let flag = args[0]; flag?.text.startsWith('-'); flag = args[++at]) {
    const value = GLOBAL_VALUED.test(flag.text) ? args[++at] : { ...flag, text: flag.text.replace(/^[^=]*=/, '') };
    if (flag.text === '-C') dir = into(dir, value);
    else if (flag.text === '-c') settings.push(value?.text ?? '');
    else if (flag.text.startsWith('--git-dir')) gitDir = value;
  }
  if (gitDir) dir = into(dir, gitDir);
  if (posix.basename(dir) === '.git') dir = posix.dirname(dir);
  const [verb, words] = [args[at]?.text ?? '', args.slice(at + 1)];
  const read = readArguments(words, rowOf(VALUED, verb));
  return read.has('--help', '-h')
    ? undefined
    : { ...read, verb, words, settings, dir: isRooted(dir) ? dir : undefined };
}

/** Whether only the shell knows a branch's name. A prefix such as `fix/`, or a version's `v`, rules out the default branch. */
export function isUnknown(word: Word): boolean {
  const text = fullText(word);
  return ((word.dynamic && /[$`]/.test(text)) || /\{.*,.*\}|^\{\}$/.test(text)) && !/^(?:[\w.-]+[/-]|v\$)/.test(text);
}

/** The name of the branch or tag that a command makes, where it fails if there is one already. */
export function newName(call: GitCall | undefined): Word | undefined {
  if (call?.verb === 'tag') return call.operands[0];
  return /^(?:checkout|switch|worktree)$/.test(call?.verb ?? '') ? call?.value('-b', '-c', '--create') : undefined;
}

/** Stands for a branch whose name is not known and is not the default branch's, and for a detached head. */
const ANOTHER = '(another)';
const PREVIOUS = '-';

const nameIn = (word: Word) => (isUnknown(word) ? null : word.text);

function checkedOut(call: GitCall, dir: string): string | null | undefined {
  const [target, ...paths] = call.operands;
  const created = call.value(...CREATING.split(' '));
  if (created) return nameIn(created) ?? (newName(call) ? ANOTHER : null);
  if (call.has('--detach', '-d')) return ANOTHER;
  if (!target || paths.length > 0) return undefined;
  if (call.has('-t', '--track')) return target.text.replace(/^[^/]+\//, '');
  if (call.verb === 'switch' || target.dynamic || target.text === PREVIOUS) return nameIn(target);
  // `git checkout` also restores files, and then stays where it is.
  const refs = [`refs/heads/${target.text}`, `refs/remotes/*/${target.text}`];
  return /^(?:main|master)$/.test(target.text) || git(dir, ['for-each-ref', ...refs]) ? target.text : undefined;
}

/** The branch to which a command moves the checkout at `dir`: null if only the shell knows, undefined if none. */
function movesTo(command: SimpleCommand, dir: string): string | null | undefined {
  const isHere = (other: string | undefined) => other === dir || (other && topOf(other) === topOf(dir));
  if (command.program === 'gh')
    return command.args[0]?.text === 'pr' && command.args[1]?.text === 'checkout' ? ANOTHER : undefined;
  const call = gitCall(command);
  if (!call?.dir) return undefined;
  const [first, second, third] = call.operands;
  if (call.verb === 'worktree' && first?.text === 'add' && second && resolvePath(call.dir, second.text) === dir)
    return nameIn(call.value('-b', '-B') ?? third ?? { ...second, text: posix.basename(second.text) });
  if (!isHere(call.dir)) return undefined;
  if (call.verb === 'checkout' || call.verb === 'switch') return checkedOut(call, dir);
  if (call.verb === 'rebase') return second && nameIn(second);
  return call.verb === 'branch' && call.has('-m', '-M', '--move') && first && !second ? nameIn(first) : undefined;
}

/** The branch that `dir` is on once the `earlier` commands of the line have run. Undefined if it cannot be told. */
export function branchAfter(earlier: SimpleCommand[], dir: string): string | undefined {
  const visited: (string | null | undefined)[] = [currentBranch(dir)];
  for (const command of earlier) {
    const branch = movesTo(command, dir);
    if (branch === PREVIOUS) visited.push(visited.at(-2) ?? git(dir, ['rev-parse', '--abbrev-ref', '@{-1}']));
    else if (branch !== undefined) visited.push(branch);
  }
  return visited.at(-1) ?? undefined;
}
