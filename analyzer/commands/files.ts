import type { SimpleCommand } from '../../shell/command.ts';
import { patchedFiles } from '../../shell/patch.ts';
import { resolvePath } from '../../shell/paths.ts';
import { words } from '../../text/words.ts';

/** Programs that print a file's content. Those of the second set take a pattern or script first. */
const READERS = words(
  'cat head tail less more bat nl tac view xxd od hexdump strings zcat cut diff get-content gc type',
);
const SEARCHERS = words('sed awk grep egrep fgrep rg ag jq yq select-string');

const operandsOf = ({ args }: SimpleCommand) =>
  args.map((arg) => arg.text).filter((text) => text && !text.startsWith('-'));

export const editsInPlace = ({ program, args }: SimpleCommand): boolean =>
  /^(?:sed|perl|yq)$/.test(program) && args.some(({ text }) => /^(?:-[a-zA-Z]{0,3}i|--in-?place)/.test(text));

export function filesRead(command: SimpleCommand): string[] {
  const program = command.program.toLowerCase();
  let named: string[] = [];
  if (READERS.has(program)) named = operandsOf(command);
  else if (SEARCHERS.has(program) && !editsInPlace(command)) named = operandsOf(command).slice(1);
  return [...command.reads, ...named.map((path) => resolvePath(command.dir, path))];
}

export function filesWritten(command: SimpleCommand): string[] {
  const program = command.program.toLowerCase();
  const operands = operandsOf(command);
  let named: string[] = [];
  if (/^(?:tee|touch|set-content|add-content|out-file)$/.test(program) || editsInPlace(command)) named = operands;
  else if (program === 'cp' || program === 'mv') named = operands.slice(-1);
  else if (program === 'apply_patch' || program === 'patch' || (program === 'git' && operands[0] === 'apply')) {
    named = patchedFiles([command.input, ...operands].join('\n'));
  }
  return [...command.writes, ...named.map((path) => resolvePath(command.dir, path))];
}
