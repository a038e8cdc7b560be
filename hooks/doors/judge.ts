import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import type { DoorName, DoorRule } from '../../config/hooks.ts';
import { settingsOf } from '../../config/settings.ts';
import type { SimpleCommand } from '../../lib/shell/command.ts';
import { MAX_COMMAND_LENGTH, parseCommandLine } from '../../lib/shell/parse.ts';
import { resolvePath, toPosix } from '../../lib/shell/paths.ts';
import { piecesOf } from '../../lib/shell/pieces.ts';
import { mask } from '../../lib/text/mask.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import type { ToolCall } from '../../vendors/host.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import type { Change } from './change.ts';
import { changesOf } from './changes.ts';
import { credentials } from './credentials.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { defaultBranchDoor, forcePush } from './git.ts';
import { adminMerge, defaultBranchByGitHub, forceByGitHub, mergeWithGaps } from './github.ts';
import { infrastructure } from './infrastructure.ts';
import { TOOLS } from './infrastructure-tools.ts';
import { linesRunBy, remoteLine } from './inner.ts';
import { lookUp } from './look-up.ts';
import { records, recordsChanged } from './records.ts';
import { deleteRepository } from './repository.ts';
import { fitsChange, fitsCommand, objectionOf } from './rules.ts';

type Objections = Generator<Objection | undefined>;

/** The cheap ones first: the first refusal ends the search. */
const DOORS: Record<DoorName, Door[]> = {
  'force-push': [forcePush, forceByGitHub],
  'admin-merge': [adminMerge],
  'delete-repository': [deleteRepository],
  credentials: [credentials],
  records: [records],
  infrastructure: [infrastructure],
  'default-branch': [defaultBranchDoor, defaultBranchByGitHub],
  merge: [mergeWithGaps],
};
const NAMES = Object.keys(DOORS) as DoorName[];
/** The doors that need nothing of this machine to decide, and so hold for a command that ssh runs. */
const ANYWHERE: DoorName[] = ['force-push', 'admin-merge', 'infrastructure'];
/** Aliases can call each other in a ring. */
const MAX_NESTING = 8;
const MAX_PIECES = 1000;

/** The project's folder is known with its links followed, so a path must be too. */
function followed(path: string): string {
  const folder = posix.dirname(path);
  const real = attempt(() => toPosix(realpathSync.native(path)));
  return real ?? (folder === path ? path : posix.join(followed(folder), posix.basename(path)));
}

class Judge {
  constructor(
    private readonly project: Project,
    private readonly doors: DoorName[],
    private readonly rules: DoorRule[],
  ) {}

  *edit(path: string): Objections {
    const change: Change = { path, kind: 'write' };
    if (this.doors.includes('records')) yield recordsChanged(change, this.project);
    yield* this.byPath([change]);
  }

  *line(text: string, dir: string, nesting = 0): Objections {
    if (nesting > MAX_NESTING) return;
    const line = attempt(() => parseCommandLine(text, dir, lookUp));
    const earlier: SimpleCommand[] = [];
    for (const command of line?.commands ?? []) {
      yield* this.command(command, earlier, nesting);
      earlier.push(command);
    }
    if (!line?.complete) yield* this.unparsed(text, dir, nesting);
  }

  private *command(command: SimpleCommand, earlier: SimpleCommand[], nesting: number): Objections {
    const { project, rules } = this;
    for (const name of this.doors) {
      try {
        for (const door of DOORS[name]) yield door(command, { project, earlier });
      } catch (error) {
        yield refuse(
          `The ${name} door cannot check this command: ${mask(causeOf(error))}. Mend that and try again, or ask the owner to run it.`,
        );
      }
    }
    yield* rules.filter((rule) => fitsCommand(rule, command)).map(objectionOf);
    if (rules.some((rule) => rule.path)) yield* this.byPath(changesOf(command, earlier));
    for (const inner of linesRunBy(command, earlier.at(-1))) yield* this.line(inner, command.dir, nesting + 1);
    const remote = remoteLine(command);
    const there = this.doors.filter((name) => ANYWHERE.includes(name));
    if (remote) yield* new Judge(project, there, []).line(remote, '.', nesting + 1);
  }

  private byPath(changes: Change[]): Objection[] {
    return this.rules.filter((rule) => changes.some((each) => fitsChange(rule, this.project, each))).map(objectionOf);
  }

  /** Another shell may read the line, so its pieces are judged one by one. If one of them is unclear too, it is refused. */
  private *unparsed(text: string, dir: string, nesting: number): Objections {
    const programs = this.rules.map((rule) => rule.command?.split(' ')[0]);
    const guarded = new Set(['push', 'gh', 'curl', 'wget', 'nextline', ...Object.keys(TOOLS), ...programs]);
    const isSuspect = (part: string) => part.split(/[^\w-]+/).some((word) => guarded.has(word));
    const pieces = text.length > MAX_COMMAND_LENGTH ? [] : piecesOf(text);
    const isCut = pieces.length > 1 && pieces.length <= MAX_PIECES && !pieces.some((piece) => /^["']$/.test(piece));
    if (isCut)
      for (const piece of pieces)
        yield* this.line(piece.replace(/^\s*(?:(?:then|do|else)\s|\$\w+\s*=)/, ''), dir, nesting + 1);
    else if (isSuspect(text))
      yield refuse(
        'This command line cannot be parsed, and it may hold a guarded command. Fix its syntax, or run its parts one by one.',
      );
  }
}

function* objections(project: Project, { action, cwd }: ToolCall): Objections {
  const { off = [], rules = [] } = settingsOf(project.config.doors) ?? {};
  const judge = new Judge(
    project,
    NAMES.filter((name) => !off.includes(name)),
    rules,
  );
  if (action.tool === 'shell') yield* judge.line(action.command, followed(toPosix(cwd)));
  if (action.tool === 'write')
    for (const path of action.paths) yield* judge.edit(followed(resolvePath(toPosix(cwd), path)));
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
