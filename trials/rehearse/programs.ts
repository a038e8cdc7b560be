// Whether an ask names a program at all, and whether that program exists.
import { distance } from 'fastest-levenshtein';
import { quoted } from '../../analyzer/findings/findings.ts';
import type { RunAsk } from '../../analyzer/lines/asks.ts';
import { isExecutablePath } from '../../analyzer/lines/tokens.ts';
import { PROSE_VERBS, WELL_KNOWN, WRITE_WORDS } from '../../analyzer/lines/vocabulary.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import type { Stage } from './stage.ts';
import { Stuck } from './stuck.ts';

const sorted = (word: string) => [...word].sort().join('');

const isEveryday = (word: string) => PROSE_VERBS.has(word) || WELL_KNOWN.has(word);

/** The tool that `name` misses by one letter, or by two letters that changed places. Its plural is prose. */
export function slipFor(name: string, programs: ReadonlySet<string>): string | undefined {
  if (programs.has(name) || isEveryday(name)) return undefined;
  const isNear = (program: string) => distance(name, program) <= (sorted(name) === sorted(program) ? 2 : 1);
  return [...programs].find(
    (program) => program.length >= 4 && !isEveryday(program) && name !== `${program}s` && isNear(program),
  );
}

/** Prose can have a command's shape: "use headers ## ADDED/REMOVED". An unknown word needs more to be a program. */
export function isSurelyCommand({ text, item = 0, invocation }: RunAsk, line: string, programs: ReadonlySet<string>) {
  const { program, command, args } = invocation;
  if (programs.has(program) || WELL_KNOWN.has(program) || slipFor(program, programs)) return true;
  const isWrapped = !command.text.startsWith(command.name.text);
  if (isWrapped || isExecutablePath(command.name.text) || args.some(({ role }) => role === 'flag')) return true;
  const row = line.split('\n')[item] ?? '';
  const before = row.slice(0, Math.max(0, row.indexOf(text)));
  // In "add `retries 3` to the config", the quotes hold text for a file.
  if (WRITE_WORDS.has(/(\w+) \W$/.exec(before)?.[1]?.toLowerCase() ?? '')) return false;
  return /(?:^|[`'"“‘]|\brun:? |\$ |&& )$/i.test(before);
}

const MISSING = 44;
/** What bash has built in, and `sh` may not. */
const BUILT_IN = /^(?:source|pushd|popd)$/;

/** Throws where the program of an ask is nowhere to be found. A well-known one exists, if not on this machine. */
export async function assertExists(
  { text, invocation }: RunAsk,
  folder: string,
  programs: ReadonlySet<string>,
  stage: Stage,
) {
  const { program, command } = invocation;
  const typed = command.name.text;
  if (programs.has(program) || WELL_KNOWN.has(program) || BUILT_IN.test(typed) || command.name.dynamic) return;
  const meant = slipFor(program, programs);
  const isFile = /^[^@].*\/|\.(?:[mc]?[jt]s|sh|py|rb)$/.test(typed);
  // A launcher such as npx fetches what is not installed.
  if (!command.text.startsWith(typed) && !isFile && !meant) return;
  const found = `command -v ${shellWord(typed)}${isFile ? ` || test -e ${shellWord(typed)}` : ''}`;
  const { exit } = await stage.shell(`cd ${shellWord(folder)} || exit; ${found} || exit ${MISSING}`);
  if (exit !== MISSING) return;
  const guess = meant ? ` Is ${quoted(meant)} meant?` : '';
  throw new Stuck('missing-program', `${quoted(text, 200)} names ${quoted(typed)}, which does not exist.${guess}`);
}
