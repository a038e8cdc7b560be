import { baseName } from '../../shell/paths.ts';
import type { Invocation } from '../commands/invocation.ts';

const wordsOf = (text: string) => text.split(/[\s'"`‘’:,()=[\]]+/).map((word) => word.replace(/\.$/, ''));

/** What stands before a message and differs between shells and versions: `bash: line 1: `, `Error: `, `npm error `. */
const LABEL =
  /^(?:\W{1,3} |(?:error|fatal|invalid usage|(?:\S*\/)?(?:ba|z|da)?sh|\(eval\)|(?:line )?\d+) ?: ?|npm (?:error|err!) )/i;

/** A message without the labels before it. */
export function withoutLabels(message: string): string {
  const rest = message.replace(LABEL, '').trimStart();
  return rest === message || !rest ? message : withoutLabels(rest);
}

/** The argument that a complaint is about. A flag goes before a word, and of the words the last that was typed. */
export function refusedWord(complaint: string, { args }: Invocation): string | undefined {
  if (/^\s*usage:/i.test(complaint)) return undefined;
  const said = new Set(wordsOf(complaint));
  const isQuoted = (flag: string) => new RegExp(`[-'"\`‘] ?${flag.replace(/^-+/, '').replace(/\W/g, '.')}(?![\\w-])`);
  const flag = args.find(({ text, role }) => role === 'flag' && (said.has(text) || isQuoted(text).test(complaint)));
  return (flag ?? args.findLast(({ text }) => said.has(text)))?.text;
}

/** Whether a refusal is the shell's or a launcher's, which could not start the program at all. */
export function isMissing(refusal: string, part: Invocation): boolean {
  const names = wordsOf(refusal).some((word) => baseName(word) === baseName(part.command.name.text));
  const cannotStart = /not found|no such file|permission denied|not recognized|find module|open file|no module/i;
  if (/^exit code 127$|could not determine executable/.test(refusal)) return true;
  return names && cannotStart.test(refusal) && refusedWord(refusal, part) === undefined;
}
