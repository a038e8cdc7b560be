import { baseName } from '../../lib/shell/paths.ts';
import { words } from '../../lib/text/words.ts';
import { isScriptRunner } from './arguments.ts';
import { argumentsNamed, wordsOf } from './complaints.ts';
import type { Invocation } from './invocation.ts';
import { isCommonTool, runsElsewhere, runsTests } from './nature.ts';

export const isUsage = (complaint: string): boolean => /^\s*usage:/i.test(complaint);

/** What stands before a message and differs between shells and versions: `bash: line 1: `, `Error: `, `npm error `. */
const LABEL =
  /^(?:(?:\W{1,3}|x|ERR_[A-Z_]+|error) (?!:)|(?:(?:[\w.-]+: )?error|fatal|invalid usage|(?:\S*\/)?(?:ba|z|da)?sh|\(eval\)|(?:line )?\d+) ?: ?|npm (?:error|err!) )/i;

/** A message without the labels before it. */
export function withoutLabels(message: string): string {
  const rest = /^".*"$/.test(message)
    ? message.slice(1, -1).replaceAll('\\"', '"')
    : message.replace(LABEL, '').trimStart();
  return rest === message || !rest ? message : withoutLabels(rest);
}

/** Messages that differ only in a quoted value, a number or the paths that were typed have one cause. */
export function causeIn(message: string, part?: Invocation): string {
  const paths = part?.args.filter(({ text }) => text.includes('/')) ?? [];
  const bare = paths.reduce((rest, { text }) => rest.replaceAll(text, '#'), withoutLabels(message));
  return bare.replace(/"[^"]*"|[\w-]*\d[\w-]*/g, '#').replace(/#(?: #)+.*/, '#');
}

/** Backticks in a commit's message, say, make the shell run words that were never meant as programs. */
export const isProgramName = (name: string): boolean => /^[\p{L}\d_.@][\p{L}\d_.@+ -]*$/u.test(name);

/** The argument that a complaint is about: a flag, or else the last word that was typed. A path is never the cause. */
export function refusedWord(complaint: string, part: Invocation): string | undefined {
  if (isUsage(complaint)) return undefined;
  // What follows the first sentence is advice, which may name arguments that were right.
  const [sentence = ''] = complaint.split(/\. [A-Z]|\((?:choose|did you)/);
  const named = argumentsNamed(sentence, part);
  return named.find((text) => text.startsWith('-')) ?? named.findLast((text) => !text.includes('/'));
}

const CANNOT_START = /not found|no such file|permission denied|not recognized|find module|open file|no module|^fish: /i;

/** The program or wrapper that could not be started at all, where that is what a refusal says. */
export function missingProgram(refusal: string, part: Invocation): string | undefined {
  if (/^exit code 127$|could not determine executable/.test(refusal)) return part.program;
  if (!CANNOT_START.test(refusal) || argumentsNamed(refusal, part).length > 0) return undefined;
  const said = new Set(wordsOf(withoutLabels(refusal)).map(baseName));
  const typed = [part.command.name.text, ...part.command.text.split(' ', 8)].map(baseName);
  return typed.find((name) => name && said.has(name));
}

/** An agent that tests a program's errors makes up words like these. `text` is a word, or a message that quotes it. */
export const isMadeUp = (text: string): boolean =>
  /(?:^|["'])-*(?:bad|bogus|fake|foo|garbage|invalid|nonsense|nope|unknown|wrong|non-?existent|no-?such|not-a|does-?not-?exist)/.test(
    text,
  );

const PACKAGE_VERBS = words(
  'install add remove uninstall update up publish pack version view info audit ls list why link ci init',
);
const STARTS_TASKS = /^(?:make|just|task|turbo|nx)$|^mise run\b/;

/** Whether a complaint comes from something that a command started: a remote command, a test, or a package's script. */
export function isRelayed(complaint: string, part: Invocation): boolean {
  const { program, verb, source } = part;
  // The complaint names the verb, script or task itself, so that never started.
  if (verb.includes(refusedWord(complaint, part) ?? '')) return false;
  if (runsElsewhere(program) && !isCommonTool(program)) return !complaint.includes(program);
  const runsScript = isScriptRunner(program) && (verb[0] === 'run' || !PACKAGE_VERBS.has(verb[0] ?? 'install'));
  return (
    runsScript ||
    STARTS_TASKS.test(program) ||
    STARTS_TASKS.test(source) ||
    (runsTests(part) && !refusedWord(complaint, part))
  );
}
