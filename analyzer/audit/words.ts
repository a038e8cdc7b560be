import { baseName } from '../../shell/paths.ts';
import { argumentsNamed } from '../commands/complaints.ts';
import type { Invocation } from '../commands/invocation.ts';

const wordsOf = (text: string) => text.split(/[\s'"`‘’:,()=[\]]+/).map((word) => word.replace(/\.$/, ''));

export const isUsage = (complaint: string): boolean => /^\s*usage:/i.test(complaint);

/** What stands before a message and differs between shells and versions: `bash: line 1: `, `Error: `, `npm error `. */
const LABEL =
  /^(?:(?:\W{1,3}|x|ERR_[A-Z_]+|error) (?!:)|(?:error|fatal|invalid usage|(?:\S*\/)?(?:ba|z|da)?sh|\(eval\)|(?:line )?\d+) ?: ?|npm (?:error|err!) )/i;

/** A message without the labels before it. */
export function withoutLabels(message: string): string {
  const rest = /^".*"$/.test(message)
    ? message.slice(1, -1).replaceAll('\\"', '"')
    : message.replace(LABEL, '').trimStart();
  return rest === message || !rest ? message : withoutLabels(rest);
}

/** Messages that differ only in a quoted value or a number have one cause. */
export const causeIn = (message: string): string => withoutLabels(message).replace(/"[^"]*"|[\w-]*\d[\w-]*/g, '#');

/** A number or an id, such as `236`, `"1_161"` or `@e49`. The value of a flag is one only in quotes. */
const PARTICULAR = /(?<= )(?:"[\w=@-]*\d[\w-]*"|(?<! -[\w-]+ )(?![a-z]{2,}\d{1,2}(?: |$))[#@]?\w*\d\w*)(?=\.?(?: |$))/g;

/** A command or a message without what was particular to one time. */
export const general = (text: string): string => text.replace(PARTICULAR, '<id>');

/** The argument that a complaint is about. A flag goes before a word, and of the words the last that was typed. */
export function refusedWord(complaint: string, part: Invocation): string | undefined {
  if (isUsage(complaint)) return undefined;
  // What follows the first sentence is advice, which may name arguments that were right.
  const [sentence = ''] = complaint.split(/\. [A-Z]|\((?:choose|did you)/);
  const named = argumentsNamed(sentence, part);
  return named.find((text) => text.startsWith('-')) ?? named.at(-1);
}

const CANNOT_START = /not found|no such file|permission denied|not recognized|find module|open file|no module/i;

/** The program or wrapper that could not be started at all, where that is what a refusal says. */
export function missingProgram(refusal: string, part: Invocation): string | undefined {
  if (/^exit code 127$|could not determine executable/.test(refusal)) return part.program;
  if (!CANNOT_START.test(refusal) || refusedWord(refusal, part) !== undefined) return undefined;
  const said = new Set(wordsOf(withoutLabels(refusal)).map(baseName));
  const typed = [part.command.name.text, ...part.command.text.split(' ', 8)].map(baseName);
  return typed.find((name) => name && said.has(name));
}

/** An agent that tests a program's errors makes up words like these. */
export const isMadeUp = (word: string): boolean =>
  /^-*(?:bad|bogus|fake|foo|garbage|invalid|nonsense|nope|unknown|wrong|non-?existent|no-?such|not-a|does-?not-?exist)/.test(
    word,
  );
