import type { SimpleCommand, Word } from '../../shell/command.ts';
import { isRooted, resolvePath } from '../../shell/paths.ts';
import { words } from '../../text/words.ts';
import { currentBranch, defaultBranch, git } from '../git.ts';
import { type Arguments, type Door, readArguments, refuse } from './door.ts';

const GLOBAL_VALUED = words('-C -c --git-dir --work-tree --namespace --config-env');
const VALUED: Record<string, ReadonlySet<string>> = {
  push: words('-o --push-option --repo --receive-pack --exec'),
  checkout: words('-b -B --orphan'),
  switch: words('-c -C --create --force-create --orphan'),
  clean: words('-e --exclude'),
  subtree: words('-P --prefix -b --branch -m --message --annotate --onto'),
};
const CURRENT_BRANCH =
  /[$`]\(?git (?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)[)`]/g;

export interface GitCall extends Arguments {
  verb: string;
  /** Undefined where only the shell knows. */
  dir: string | undefined;
}

/** A git command behind its global flags. A program in a variable may be git too. */
export function gitCall({ program, name, args, dir: start }: SimpleCommand): GitCall | undefined {
  if (program !== 'git' && !name.dynamic) return undefined;
  let dir = start;
  let at = 0;
  for (let flag = args[0]; flag?.text.startsWith('-'); flag = args[++at]) {
    const value = GLOBAL_VALUED.has(flag.text) ? args[++at] : undefined;
    if (flag.text === '-C') dir = !value || value.dynamic ? '.' : resolvePath(dir, value.text);
    else if (flag.text.startsWith('--git-dir')) dir = '.';
  }
  const verb = args[at]?.text ?? '';
  const read = readArguments(args.slice(at + 1), (Object.hasOwn(VALUED, verb) && VALUED[verb]) || new Set());
  return read.has('--help', '-h') ? undefined : { ...read, verb, dir: isRooted(dir) ? dir : undefined };
}

function pushIn(command: SimpleCommand): GitCall | undefined {
  const call = gitCall(command);
  if (call?.verb === 'subtree' && call.operands[0]?.text === 'push')
    return { ...call, operands: call.operands.slice(1) };
  return call?.verb === 'push' && !call.has('--dry-run', '-n') ? call : undefined;
}

export const forcePush: Door = (command) => {
  const push = pushIn(command);
  const forced =
    push?.has('-f', '--force', '--force-with-lease', '--mirror') ||
    push?.operands.some(({ text }) => text.startsWith('+'));
  return forced
    ? refuse(
        'A force push overwrites history that others may have. Add a commit on top and push that, or push to a new branch.',
      )
    : undefined;
};

/** Whether only the shell knows a branch's name. A fixed prefix such as `fix/` rules out the default branch anyway. */
const isUnknown = ({ text, dynamic }: Word) =>
  ((dynamic && /[$`]/.test(text)) || /\{.*,.*\}/.test(text)) && !/^[\w.-]+[/-]/.test(text);

/** The branch that an earlier command of the same line moves to: null if only the shell knows, undefined if none. */
function switchedTo(earlier: SimpleCommand[], dir: string): string | null | undefined {
  for (const command of earlier.toReversed()) {
    const call = gitCall(command);
    if (call?.dir !== dir) continue;
    const renames = call.verb === 'branch' && call.has('-m', '-M', '--move') && call.operands.length === 1;
    if (!renames && !/^(?:checkout|switch)$/.test(call.verb)) continue;
    const created = renames ? call.operands[0] : call.value(...(VALUED[call.verb] ?? []));
    const target = created ?? call.operands[0];
    if (!target) continue;
    if (created ? isUnknown(created) : target.dynamic || target.text === '-') return null;
    if (!created && call.has('-t', '--track')) return target.text.replace(/^[^/]+\//, '');
    // `git checkout` also restores files, and then stays where it is.
    const isBranch = () =>
      call.operands.length === 1 &&
      git(dir, ['for-each-ref', `refs/heads/${target.text}`, `refs/remotes/*/${target.text}`]);
    if (created || isBranch()) return target.text;
  }
  return undefined;
}

/** The branches that a push writes to or deletes, with `*` for all. Undefined for one that cannot be told. */
function targetsOf(push: GitCall, earlier: SimpleCommand[]): (string | undefined)[] {
  const { dir } = push;
  const switched = dir ? switchedTo(earlier, dir) : null;
  const current = () => (switched === undefined && dir ? currentBranch(dir) : (switched ?? undefined));
  const refspecs = push.operands.slice(1);
  if (push.has('--all', '--branches', '--mirror')) return ['*'];
  if (refspecs.length === 0) {
    if (push.has('--tags')) return [];
    // With push.default set to upstream, a branch goes to the one that it tracks.
    const mapped = switched === undefined && dir ? git(dir, ['rev-parse', '--abbrev-ref', '@{push}']) : undefined;
    return [mapped?.replace(/^[^/]+\//, '') ?? current()];
  }
  return refspecs.map(({ text, dynamic }) => {
    const target = (text.replace(CURRENT_BRANCH, 'HEAD').split(':').at(-1) ?? '').replace(
      /^\+?(?:(?:refs\/)?heads\/)?/,
      '',
    );
    if (target === 'HEAD' || target === '@') return current();
    return isUnknown({ text: target, dynamic }) ? undefined : target || '*';
  });
}

/** In a clone that has not learnt its remote's default branch, both usual names count. */
export function protectedBranches(dir: string | undefined, remote?: string): string[] {
  const known = dir && defaultBranch(dir, remote)?.branch;
  return known ? [known] : ['main', 'master'];
}

export const defaultBranchDoor: Door = (command, { project, earlier }) => {
  const call = gitCall(command);
  if (call?.verb === 'branch' && call.has('-d', '-D', '--delete')) {
    const doomed = protectedBranches(call.dir ?? project.root).find((name) =>
      call.operands.some(({ text }) => text === name),
    );
    return doomed
      ? refuse(`${doomed} is the default branch. Keep it, and delete only branches whose work is merged.`)
      : undefined;
  }
  const push = pushIn(command);
  if (!push) return undefined;
  const targets = targetsOf(push, earlier);
  const hit = protectedBranches(push.dir ?? project.root, push.operands[0]?.text).find(
    (name) => targets.includes(name) || targets.includes('*'),
  );
  if (hit)
    return refuse(
      `This changes ${hit}, the default branch, directly. Push a branch of your own and open a pull request.`,
    );
  // xargs adds words that the line does not show, and a lone variable may hold a branch as well as the remote.
  const lone =
    command.program === 'git' && push.operands.length === 1 && push.operands[0]?.dynamic && !push.has('--tags');
  if (!targets.includes(undefined) && !lone && !/^xargs\s/.test(command.text)) return undefined;
  return refuse('It cannot be told which branch this pushes to. Write it out, as in `git push origin my-branch`.');
};
