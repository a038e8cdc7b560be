import { posix } from 'node:path';
import type { SimpleCommand } from '../../lib/shell/command.ts';
import { isRooted, resolvePath, toPosix } from '../../lib/shell/paths.ts';
import { STATE_FOLDER } from '../checkout.ts';
import type { Project } from '../project.ts';
import { textsOf } from './arguments.ts';
import { type Change, reaches } from './change.ts';
import { changesOf } from './changes.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { type GitCall, gitCall } from './git-call.ts';
import { fitsName } from './globs.ts';

const HOOKS_ALONE = refuse(
  `The hooks alone write what is in ${STATE_FOLDER}. Read it with \`nextline records\`, and change it with nextline's own commands or by asking the owner.`,
);

/** A file of the kind that the door keeps, in each of the project's state folders. */
const samplesOf = ({ local, shared }: Project) =>
  [local, shared].map((folder) => `${toPosix(folder)}/records/2000-01-01.jsonl`);

/** A state folder somewhere else, such as in a scratch copy, is not this project's to guard. */
function namesOurState(path: string, { root, top = root, shared }: Project): boolean {
  if (!path.split('/').includes(STATE_FOLDER)) return false;
  return !isRooted(path) || [top, shared].some((folder) => `${path}/`.startsWith(`${toPosix(folder)}/`));
}

export function recordsChanged(change: Change, project: Project): Objection | undefined {
  // Records that move with their project are not lost.
  const movesAlong = change.kind === 'move' && posix.dirname(change.path) !== toPosix(project.root);
  const hit = !movesAlong && samplesOf(project).some((file) => reaches(change, file));
  return hit || namesOurState(change.path, project) ? HOOKS_ALONE : undefined;
}

/** Whether a `git clean` or `git stash` takes ignored files, and has no exception for the records. */
function takesIgnored({ verb, has, values, operands }: GitCall): boolean {
  if (verb === 'stash') return has('-a', '--all') && !/^(?:list|show)$/.test(operands[0]?.text ?? '');
  if (verb !== 'clean' || has('-n', '--dry-run') || !(has('-d', '-X') || operands.length > 0)) return false;
  const excepts = (mark: string) =>
    textsOf(values('-e', '--exclude')).some(
      (glob) => glob.startsWith(mark) && fitsName(glob.slice(mark.length).replace(/^\/|\/\**$/g, ''), STATE_FOLDER),
    );
  return has('-X') ? !excepts('!') : has('-x') && !excepts('');
}

function sweepsRecords(command: SimpleCommand, project: Project): boolean {
  const call = gitCall(command);
  if (!call?.dir || !takesIgnored(call)) return false;
  const { dir, verb, operands } = call;
  const named = textsOf(operands.slice(verb === 'stash' ? 1 : 0));
  const whole = verb === 'stash' ? toPosix(project.top ?? dir) : dir;
  const paths = named.length > 0 ? named.map((path) => resolvePath(dir, path)) : [whole];
  return paths.some((path) => recordsChanged({ path, kind: 'remove', deep: true }, project));
}

export const records: Door = (command, { project, earlier }) => {
  const { program, args } = command;
  if (
    /^nextline(?:\.cjs)?$/.test(program) &&
    args[0]?.text === 'hook' &&
    !args.some(({ text }) => /^(?:-h|--help)$/.test(text))
  )
    return refuse(
      'Feeding the hook by hand writes records of things that did not happen. To test it, run `nextline doctor`.',
    );
  if (sweepsRecords(command, project))
    return refuse(
      `This also takes away the hooks' records. Name the folders that you mean, or clean with \`-x -e ${STATE_FOLDER}\`.`,
    );
  return changesOf(command, earlier)
    .map((change) => recordsChanged(change, project))
    .find(Boolean);
};
