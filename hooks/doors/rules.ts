// The project's own doors.
import { existsSync, readdirSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { DoorRule } from '../../config/hooks.ts';
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { isRooted, toPosix } from '../../lib/shell/paths.ts';
import { words } from '../../lib/text/words.ts';
import { checkoutAt, topOf } from '../checkout.ts';
import { globMatcher } from '../flow/globs.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import { readArguments, textsOf } from './arguments.ts';
import { type Change, reaches } from './change.ts';
import { type Objection, rowOf } from './door.ts';
import { expand, isGlob } from './globs.ts';

const SYNONYMS: Record<string, Record<string, string>> = {
  rm: { '-R': '-r', '--recursive': '-r', '--force': '-f' },
  git: { '--force': '-f' },
  chmod: { '--recursive': '-R' },
  chown: { '--recursive': '-R' },
};
const HAS_VERBS = words('npm pnpm yarn bun git cargo go pip uv docker');
/** Their verbs after which a word is a name or a text: `npm run publish` is no `npm publish`. */
const TAKES_NAMES = words(`run run-script test t help view info show search install i add ls list why explain config
  log grep diff commit branch checkout switch stash tag logs inspect build pull`);
const ONLY_SHOWS = /^(?:--help|--dry-?run(?:=(?:true|client|server))?)$/;
const MAX_ENTRIES = 500;

export const objectionOf = ({ answer = 'refuse', command, path, instead }: DoorRule): Objection => ({
  answer,
  reason: `This project guards ${command ? `\`${command}\`` : path}. ${instead}`,
});

/** `-rf` is `-r` and `-f`. A longer word, such as `-delete`, is one flag. */
function partsOf(program: string, args: Word[]): string[] {
  const parts = textsOf(args).flatMap((text) => {
    if (/^-[a-zA-Z]{2,4}$/.test(text)) return [...text.slice(1)].map((letter) => `-${letter}`);
    return text.startsWith('--') ? text.split('=') : text;
  });
  return parts.map((part) => rowOf(rowOf(SYNONYMS, program) ?? {}, part) ?? part);
}

/** A rule fits a command of its program that carries all of its words, in any order, and means to run them. */
export function fitsCommand(rule: DoorRule, { program, args }: SimpleCommand): boolean {
  const [guarded] = rule.command ? parseCommandLine(rule.command).commands : [];
  if (guarded?.program !== program) return false;
  const [wanted, given] = [partsOf(program, guarded.args), partsOf(program, args)];
  if (args.some(({ text }) => ONLY_SHOWS.test(text) && !wanted.includes(text))) return false;
  const verb = readArguments(args, '-C -c -w --workspace --filter --prefix --tag').operands[0]?.text ?? '';
  const namesVerb = wanted.some((word) => !word.startsWith('-'));
  if (namesVerb && HAS_VERBS.has(program) && TAKES_NAMES.has(verb) && !wanted.includes(verb)) return false;
  return wanted.every((word) => given.includes(word));
}

/** The project's folder in the worktree that holds `path`, which may be another than the session's. */
function rootFor(path: string, { root, top, shared }: Project): string {
  const tree = top && isRooted(path) ? topOf(path) : undefined;
  if (!top || !tree || tree === top) return root;
  const twin = join(tree, relative(top, root));
  return attempt(() => checkoutAt(twin).shared) === shared ? twin : root;
}

/** Some of the files under a folder, the nearest first. */
function filesUnder(folder: string): string[] {
  const found = [folder];
  for (const path of found) {
    if (found.length > MAX_ENTRIES) break;
    const names = attempt(() => readdirSync(path)) ?? [];
    found.push(
      ...names
        .slice(0, MAX_ENTRIES)
        .flatMap((name) => (/^(?:\.git|node_modules)$/.test(name) ? [] : `${path}/${name}`)),
    );
  }
  return found;
}

/** A leading slash may mean the project's folder, as in .gitignore, or the root of the disk. */
export function fitsChange({ path: given }: DoorRule, project: Project, change: Change): boolean {
  if (given === undefined) return false;
  const root = toPosix(rootFor(change.path, project));
  const glob = given.replace(/^\.\/|\/$/g, '');
  const matches = globMatcher([glob, `${glob}/**`]);
  const isGuarded = (path: string) => {
    const inside = posix.relative(root, path);
    return isRooted(path) && (isRooted(glob) ? [`/${inside}`, path] : [inside]).some((each) => matches(each));
  };
  const named = [change.path, ...expand(change.path)];
  if (named.some(isGuarded)) return true;
  if (!change.deep) return false;
  // A folder above what is guarded goes too. The guarded files are looked for where the glob's fixed part leads.
  const parts = glob.split('/');
  const fixed = posix.join(root, ...parts.slice(0, parts.some(isGlob) ? parts.findIndex(isGlob) : undefined));
  if (!existsSync(fixed)) return !change.takes && !isGlob(change.path) && reaches(change, fixed);
  const places = named.flatMap((path) =>
    `${fixed}/`.startsWith(`${path}/`) ? fixed : path.startsWith(fixed) ? path : [],
  );
  return places.some((place) => filesUnder(place).some((file) => isGuarded(file) && (change.takes?.(file) ?? true)));
}
