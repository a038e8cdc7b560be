import { statSync } from 'node:fs';
import { expandBraces } from '../../lib/shell/braces.ts';
import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { patchedFiles } from '../../lib/shell/patch.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { fullText } from '../../lib/shell/words.ts';
import { attempt } from '../state/store.ts';
import { readArguments, textsOf } from './arguments.ts';
import type { Change } from './change.ts';
import { changesByFind } from './find.ts';
import { gitCall } from './git-call.ts';
import { isFedByXargs, runsCode } from './inner.ts';
import { changed, move, WRITERS } from './writers.ts';

/** Stands for the name that `find` or `xargs` puts in. */
const GIVEN = '{}';
const QUOTED = String.raw`\s*["'\x60]([^"'\x60\n]{1,400})["'\x60]`;
const PATH = String.raw`\(${QUOTED}`;
/** Calls in Node, Python, Ruby and Perl that name the path which they change. */
const CALLS: [Change['kind'], string][] = [
  ['remove', String.raw`\b(?:rm|rmdir|unlink|remove|rmtree|rm_rf|delete)(?:Sync)?${PATH}`],
  ['remove', String.raw`\bPath${PATH}\)\.unlink`],
  ['move', String.raw`\b(?:rename|renameSync|shutil\.move)${PATH}`],
  ['write', String.raw`\b(?:(?:write|append)File|createWriteStream|truncate|File\.write|Bun\.write)(?:Sync)?${PATH}`],
  ['write', String.raw`\b(?:shutil\.(?:copy\w*|move)|copyFile|cp|rename)(?:Sync)?\([^(),]{1,400},${QUOTED}`],
  ['write', String.raw`\bopen(?:Sync)?${PATH},\s*(?:mode=)?["'](?:[wax]|r\+)`],
  ['write', String.raw`\bPath${PATH}\)\.(?:write_|touch|open\(["'][wa])`],
];

const written = (path: string): Change => ({ path, kind: 'write' });
const isFolderIn = (dir: string) => (path: string) =>
  attempt(() => statSync(resolvePath(dir, path)).isDirectory()) ?? false;

const changesByCode = (code: string): Change[] =>
  CALLS.flatMap(([kind, call]) =>
    [...code.matchAll(new RegExp(call, 'g'))].map(([, path = '']) => ({ path, kind, deep: kind !== 'write' })),
  );

function changesByGit(command: SimpleCommand): Change[] {
  const call = gitCall(command);
  if (!call?.dir || call.has('-n', '--dry-run', '--cached', '--check')) return [];
  const { dir, verb, operands, has } = call;
  const byVerb = () => {
    if (verb === 'rm') return changed('remove', operands, has('-r'));
    if (verb === 'mv') return move.changes(call, isFolderIn(dir));
    if (verb === 'apply') return patchedFiles(command.input).map(written);
    if (verb === 'restore') return has('-S', '--staged') && !has('-W', '--worktree') ? [] : changed('write', operands);
    if (verb !== 'checkout' || has('-b', '-B')) return [];
    // Alone, a word is a branch as likely as a file.
    const dashes = textsOf(call.words).indexOf('--');
    return changed('write', dashes < 0 ? operands.slice(1) : call.words.slice(dashes + 1));
  };
  // git leaves alone what it does not track.
  const takes = (file: string) => !/\/\.(?:git|nextline)\//.test(file);
  return byVerb().map((change) => ({ ...change, path: resolvePath(dir, change.path), takes }));
}

function changesByWords(command: SimpleCommand, args: Word[]): Change[] {
  const { program, input, dir } = command;
  if (program === 'git') return changesByGit({ ...command, args });
  const writer = textsOf(args).includes('--help') ? undefined : WRITERS.get(program.toLowerCase());
  const code = () => [input, ...textsOf(args)].join('\n');
  return [
    ...(writer?.changes(readArguments(args, writer.valued), isFolderIn(dir)) ?? []),
    ...(runsCode(command) ? changesByCode(code()) : []),
    ...(/^(?:apply_)?patch$/.test(program) ? patchedFiles(code()).map(written) : []),
  ];
}

/** What a command does to the name that is put in for `{}`. */
function effectOn(command: SimpleCommand, args = command.args): Change | undefined {
  return changesByWords(command, args).find(({ path }) => path === GIVEN || path === resolvePath(command.dir, GIVEN));
}

const effectOfAction = (action: string[], dir: string) =>
  parseCommandLine(action.map(shellWord).join(' '), dir)
    .commands.map((command) => effectOn(command))
    .find(Boolean);

/** The paths whose names, or whose files' names, a command prints. */
function listedBy({ program, args }: SimpleCommand): Word[] {
  const { operands, has } = readArguments(args);
  if (program === 'ls' && !operands[0]) return [{ text: has('-a', '-A') ? '*(D)' : '*', dynamic: false }];
  if (/^(?:echo|ls|printf)$/.test(program)) return operands;
  const searches = /^(?:grep|rg)$/.test(program) && has('-l');
  return searches || (program === 'git' && operands[0]?.text === 'ls-files') ? operands.slice(1) : [];
}

const PLACED: Word = { text: GIVEN, dynamic: false };

/** The command that lists files for this one, and this one's words with `{}` where the names go. */
function listingFor(command: SimpleCommand, earlier: SimpleCommand[]): [SimpleCommand | undefined, Word[]] {
  const { args, piped } = command;
  if (piped && isFedByXargs(command)) return [earlier.at(-1), textsOf(args).includes(GIVEN) ? args : [...args, PLACED]];
  const placing = (spelling: (text: string) => boolean) =>
    args.map((word) => (word.dynamic && spelling(fullText(word)) ? PLACED : word));
  // `find ... | while read name`.
  const reader = piped ? earlier.findLastIndex(({ program }) => program === 'read') : -1;
  const name = earlier[reader]?.args.at(-1)?.text;
  if (name) return [earlier[reader - 1], placing((text) => text === `$${name}` || text === `\${${name}}`)];
  // `$(find ...)`, also as the list of a loop.
  const lister = args.some(({ dynamic }) => dynamic) ? earlier.findLast(({ captured }) => captured) : undefined;
  return [lister, placing((text) => text === `$(${lister?.text})` || text === `\`${lister?.text}\``)];
}

function changesToListed(command: SimpleCommand, earlier: SimpleCommand[]): Change[] {
  const [lister, args] = listingFor(command, earlier);
  const effect = lister && effectOn(command, args);
  if (!effect) return [];
  if (lister.program === 'find') return changesByFind(lister, (action) => (action[0] ? undefined : effect));
  return changed(effect.kind, listedBy(lister), effect.deep);
}

/** All that a command writes, moves or removes, as far as its words and the `earlier` commands of its line show. */
export function changesOf(command: SimpleCommand, earlier: SimpleCommand[]): Change[] {
  const { program, dir } = command;
  const args = command.args.flatMap((word) =>
    word.dynamic ? expandBraces(word.text).map((text) => ({ ...word, text })) : word,
  );
  const changes = [
    ...changesByWords(command, args),
    ...(program === 'find' ? changesByFind(command, (action) => effectOfAction(action, dir)) : []),
    ...changesToListed(command, earlier),
  ];
  // `"$OUT"/..` is not the folder that it would resolve to.
  const known = changes.filter(({ path }) => !/[$`].*\/\.\.(?:\/|$)/.test(path));
  return [
    ...command.writes.map(written),
    ...known.map((change) => ({ ...change, path: resolvePath(dir, change.path) })),
  ];
}
