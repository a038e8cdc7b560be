// What programs say when they do not take a command line.
import { withoutColour } from '../../lib/text/printable.ts';
import type { Invocation } from './invocation.ts';

const anyOf = (...sources: string[]) => new RegExp(sources.join('|'), 'im');

/** What shells, launchers and interpreters say of a program that they cannot start. */
export const NOT_FOUND = anyOf(
  'not found|No such file or directory|Permission denied|is not recognized as',
  "Cannot find module|can't open file|No module named|could not determine executable",
);
/** What argument parsers say of a word that they do not know. */
export const UNKNOWN = anyOf(
  String.raw`\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|no such|bad|nonexistent|ambiguous(?= option)|unmatched) (?:shorthand |extra )?(?:option|flag|switch|(?:sub-?)?command|verb|argument|choice|task)`,
  String.raw`is not an? [\w-]+ command|\bcommand (?:\S{1,80} )?not found|could not find (?:command|task)`,
  'Missing script|No rule to make target|does not contain recipe|parameter cannot be found',
  String.raw`flag provided but not defined|does not support -|Found argument \S{1,80} which wasn't expected`,
  String.raw`"-\S{1,80}" option does not exist|Command "\S{1,80}" is not defined`,
);
export const MISCOUNTED = anyOf(
  String.raw`missing (?:an |\d+ )?(?:required |mandatory )?(?:arg(?:ument)?s?\b|option|operand|flag)`,
  'required (?:option|flag|argument)|no value provided for required|value is required for .-|argument missing',
  'arguments? (?:are|is|were) (?:required|not provided)|-[a-z]{1,30}.? is required',
  "(?:too many|too few|not enough)(?: non-option)? arguments|(?:requires|needs|doesn't allow) (?:an argument|a value)",
  String.raw`(?:accepts|requires)(?: at least| at most| between \d+ and)? \d+ arg|expected (?:at least )?(?:one|\d+) argument`,
  'was called with (?:no )?arguments|not allowed with argument|cannot be used with .-',
);
/** A value that the program does not take. It refuses a command only where it quotes one of its arguments. */
export const BAD_VALUE = anyOf(
  String.raw`\b(?:invalid|unknown|unrecogni[sz]ed|unsupported|illegal) [\w -]{1,30}(?::? ['"${'`'}‘]|: )`,
  'is (?:invalid|not (?:a valid|one of|allowed|supported))|must be one of|expected one of|, Given: .{1,80}, Choices:',
  String.raw`--[a-z][\w=-]{0,60}\W? (?:to be one of|must be an? )`,
);
export const MISPLACED = anyOf(
  String.raw`(?:\b(?:flags?|options?)|--?[a-z][\w-]{0,40})\W? (?:must|should|belongs?|goes|go|ha(?:s|ve) to)\b[a-z ]{0,20} (?:after|before|follow|precede)\b`,
);
export const FLAG_REQUIRED = anyOf(
  String.raw`--[a-z][\w-]{0,40}\W?(?: \S{1,30})?(?: (?:flag|option))?(?: (?:is|are))? (?:required|must be (?:set|given|provided|specified))`,
  String.raw`(?:missing(?: required)?|requires|provided for required options?|must (?:provide|specify|pass|supply|set))(?: (?:the|either|one of))?:? \W?--[a-z]`,
);
export const CONFLICT = anyOf(
  String.raw`--[a-z][\w-]{0,40}\W?(?: \S{1,30})? (?:cannot be (?:used|combined)|is not allowed|conflicts) with\b`,
);
export const USAGE = /^\s*usage:/i;
const KINDS = [NOT_FOUND, UNKNOWN, MISCOUNTED, BAD_VALUE, MISPLACED, FLAG_REQUIRED, CONFLICT];
/** Each opens with a word or with one of these marks. To look only there is three times as quick. */
const OPENING = String.raw`(?:\b(?=[a-z])|(?=[-",]))`;
const ANY_COMPLAINT = anyOf(`${OPENING}(?:${KINDS.map((each) => each.source).join('|')})`, USAGE.source);
/** A test's report or a compiler's message may use the same words, about the project's code. */
export const ABOUT_CODE =
  /^(?:FAIL|PASS|(?:not )?ok |--- |test |[✓✔√✗×✕●>#]|E {2}|\d+\))|assert|expected:|\.test\.|\d ?ms\)?$|^\S+\.\w+[:(]\d+[:,]\d|Errno|os error|HTTP \d{3}/i;
/** A parser starts near the margin, where a test's report or a stack trace indents what it quotes. */
const QUOTED_IN_REPORT = /^ {5}/;
const ENDS = 1000;

/** The rows at either end of an output that may say that a command was refused. */
export function complaintsIn(output: string): string[] {
  const ends = output.length > 2 * ENDS ? `${output.slice(0, ENDS)}\n${output.slice(-ENDS)}` : output;
  const text = withoutColour(ends);
  if (!ANY_COMPLAINT.test(text)) return [];
  const rows = text.split('\n').filter((row) => row.trim() && !/^Exit code \d+$/.test(row));
  // Some tools print their usage after any failure, so it tells of a refusal only when it comes first.
  const complains = (row: string, at: number) => (USAGE.test(row) ? at === 0 : ANY_COMPLAINT.test(row));
  return rows
    .filter((row) => !QUOTED_IN_REPORT.test(row))
    .filter(complains)
    .slice(0, 8)
    .map((row) => row.trim().slice(0, 300));
}

export const wordsOf = (text: string) => text.split(/[\s'"`‘’:,()=[\]]+/).map((word) => word.replace(/\.$/, ''));

/** The arguments that a complaint is about: those in quotes or from its phrase on, and a flag anywhere. */
export function argumentsNamed(row: string, { args }: Invocation): string[] {
  const from = Math.min(
    ...[UNKNOWN, MISCOUNTED, BAD_VALUE, /['"`‘]|(?:^| )-/].map((pattern) => row.search(pattern) >>> 0),
  );
  const named = new Set(wordsOf(row.slice(from)));
  // Go's parser writes every flag with one dash.
  const spellings = (text: string) => [text, text.replace(/^-+/, ''), text.replace(/^--/, '-')];
  return args.map(({ text }) => text).filter((text) => spellings(text).some((each) => named.has(each)));
}
