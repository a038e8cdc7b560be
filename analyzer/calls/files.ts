import type { SimpleCommand } from '../../lib/shell/command.ts';
import { patchedFiles } from '../../lib/shell/patch.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { words } from '../../lib/text/words.ts';

/** Programs that print a file's content. Those of the second set take a pattern or script first. */
const READERS = words(
  'cat head tail less more bat nl tac view xxd od hexdump strings zcat cut diff get-content gc type',
);
const SEARCHERS = words('sed awk grep egrep fgrep rg ag jq yq select-string');

const WRITERS = words('tee touch set-content add-content out-file');
const IN_PLACE = words('sed perl yq');

const operandsOf = ({ args }: SimpleCommand) =>
  args.map((arg) => arg.text).filter((text) => text && !text.startsWith('-'));

export const editsInPlace = ({ program, args }: SimpleCommand): boolean =>
  IN_PLACE.has(program) && args.some(({ text }) => /^(?:-[a-zA-Z]{0,3}i|--in-?place)/.test(text));

const withPaths = (known: string[], named: string[], { dir }: SimpleCommand) =>
  known.concat(named.map((path) => resolvePath(dir, path)));

export function filesRead(command: SimpleCommand): string[] {
  const program = command.program.toLowerCase();
  if (READERS.has(program)) return withPaths(command.reads, operandsOf(command), command);
  const searches = SEARCHERS.has(program) && !editsInPlace(command);
  return searches ? withPaths(command.reads, operandsOf(command).slice(1), command) : command.reads;
}

export function filesWritten(command: SimpleCommand): string[] {
  const program = command.program.toLowerCase();
  const { writes, input } = command;
  if (WRITERS.has(program) || editsInPlace(command)) return withPaths(writes, operandsOf(command), command);
  if (program === 'cp' || program === 'mv') return withPaths(writes, operandsOf(command).slice(-1), command);
  const patches =
    program === 'apply_patch' || program === 'patch' || (program === 'git' && operandsOf(command)[0] === 'apply');
  return patches ? withPaths(writes, patchedFiles([input, ...operandsOf(command)].join('\n')), command) : writes;
}

const WRITES_FILE = /\.write_text\(|\bwriteFile(?:Sync)?\(|\bopen\([^()]{1,200}["'][wa]["']/;
const QUOTED_PATH = /(?<=["'])[\w./-]{1,200}\.\w{1,8}(?=["'])/g;

/** The files that inline code names, where it writes one. Agents edit with `python3 - <<EOF` as they do with `sed -i`. */
export function filesScripted({ program, args, input, dir }: SimpleCommand): string[] {
  if (program !== 'python' && program !== 'node') return [];
  const code = [input, ...args.map(({ text }) => text)].join('\n');
  return WRITES_FILE.test(code) ? (code.match(QUOTED_PATH) ?? []).map((path) => resolvePath(dir, path)) : [];
}
