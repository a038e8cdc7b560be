import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { DoorName, DoorRule } from '../../config/hooks.ts';
import { settingsOf } from '../../config/settings.ts';
import type { SimpleCommand, Word } from '../../shell/command.ts';
import { parseCommandLine } from '../../shell/parse.ts';
import { resolvePath, toPosix } from '../../shell/paths.ts';
import { causeOf } from '../../text/user-error.ts';
import type { ToolCall } from '../../vendors/host.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import { credentials } from './credentials.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { defaultBranchDoor, forcePush } from './git.ts';
import { adminMerge, defaultBranchByApi, deleteRepository, mergeWithGaps } from './github.ts';
import { CHANGES, infrastructure } from './infrastructure.ts';
import { linesRunBy } from './inner.ts';
import { filesChanged, records, recordsAt } from './records.ts';

/** The cheap ones first: the first refusal ends the search. */
const DOORS: Record<DoorName, Door> = {
  'force-push': forcePush,
  'admin-merge': adminMerge,
  'delete-repository': deleteRepository,
  credentials,
  records,
  infrastructure,
  'default-branch': (command, scene) => defaultBranchDoor(command, scene) ?? defaultBranchByApi(command, scene),
  merge: mergeWithGaps,
};

const objectionOf = ({ answer = 'refuse', command, path, instead }: DoorRule): Objection => ({
  answer,
  reason: `This project guards ${command ? `\`${command}\`` : path}. ${instead}`,
});

/** `-rf` is `-r` and `-f`. A longer word, such as `-delete`, is one flag. */
const partsOf = (words: Word[]) =>
  words.flatMap(({ text }) => {
    if (/^-[a-zA-Z]{2,4}$/.test(text)) return [...text.slice(1)].map((letter) => `-${letter}`);
    return text.startsWith('--') ? text.split('=') : text;
  });

/** A rule fits a command of its program that carries all of its words, in any order. */
function fitsCommand(rule: DoorRule, { program, args }: SimpleCommand): boolean {
  const [guarded] = rule.command ? parseCommandLine(rule.command).commands : [];
  return guarded?.program === program && partsOf(guarded.args).every((word) => partsOf(args).includes(word));
}

/** A leading slash may mean the project's folder, as in .gitignore, or the root of the disk. */
function fitsPath({ path: glob }: DoorRule, { root }: Project, path: string): boolean {
  if (glob === undefined) return false;
  const fits = picomatch([glob, `${glob.replace(/\/$/, '')}/**`], { dot: true });
  const inside = posix.relative(toPosix(root), path);
  return (glob.startsWith('/') ? [`/${inside}`, path] : [inside]).some((each) => fits(each));
}

function* objections(
  project: Project,
  { action, cwd }: Pick<ToolCall, 'action' | 'cwd'>,
): Generator<Objection | undefined> {
  const { off = [], rules = [] } = settingsOf(project.config.doors) ?? {};
  const byPath = (path: string) => rules.filter((rule) => fitsPath(rule, project, path)).map(objectionOf);
  if (action.tool === 'write') {
    for (const path of action.paths.map((each) => resolvePath(toPosix(cwd), each)))
      yield* [off.includes('records') ? undefined : recordsAt(path), ...byPath(path)];
  }
  if (action.tool !== 'shell') return;

  const line = attempt(() => parseCommandLine(action.command, cwd));
  const earlier: SimpleCommand[] = [];
  for (const command of line?.commands ?? []) {
    for (const [name, door] of Object.entries(DOORS)) {
      try {
        if (!off.includes(name as DoorName)) yield door(command, { project, earlier });
      } catch (error) {
        yield refuse(
          `The ${name} door cannot check this command: ${causeOf(error)}. Mend that and try again, or ask the owner to run it.`,
        );
      }
    }
    yield* rules.filter((rule) => fitsCommand(rule, command)).map(objectionOf);
    if (rules.some((rule) => rule.path)) yield* filesChanged(command).flatMap(byPath);
    for (const inner of linesRunBy(command, earlier.at(-1)))
      yield* objections(project, { action: { ...action, command: inner }, cwd: command.dir });
    earlier.push(command);
  }
  if (line?.complete) return;
  const guarded = new Set([
    'push',
    'gh',
    'curl',
    'wget',
    'nextline',
    ...CHANGES.keys(),
    ...rules.map((rule) => rule.command?.split(' ')[0]),
  ]);
  if (action.command.split(/[^\w-]+/).some((word) => guarded.has(word)))
    yield refuse(
      'This command line cannot be parsed, and it may hold a guarded command. Fix its syntax, or run its parts one by one.',
    );
}

/** The strictest answer to any part of a call. */
export function judge(project: Project, call: ToolCall): Objection | undefined {
  let strictest: Objection | undefined;
  for (const objection of objections(project, call)) {
    if (objection?.answer === 'refuse') return objection;
    strictest ??= objection;
  }
  return strictest;
}
