import { baseName } from '../../lib/shell/paths.ts';
import type { Result } from '../../vendors/timeline.ts';
import {
  ABOUT_CODE,
  argumentsNamed,
  BAD_VALUE,
  CONFLICT,
  FLAG_REQUIRED,
  MISCOUNTED,
  MISPLACED,
  NOT_FOUND,
  UNKNOWN,
  USAGE,
  wordsOf,
} from '../calls/complaints.ts';
import type { Invocation } from '../calls/invocation.ts';
import type { Step } from '../digest/digest.ts';
import { effectOfStep, partsOf, programsOf } from '../digest/step.ts';

export interface CallEnding extends Pick<Result, 'status' | 'exit'> {
  complaints: string[];
  /** The command was the whole command line, so the status is its own. */
  alone: boolean;
}

const NAME_AFTER =
  /(?:(?:not found|such file or directory|permission denied|(?<=^fish: )unknown command):|find module|open file|module named|The term) '?([^\s']+)/i;
const NAME_BEFORE =
  /([^\s:'‘’]+)['’]?(?:: (?:command not found|not found|No such file|Permission denied)| is not recognized)/i;

/** Who says that a program cannot be started. The same words from `ls` are about a file. */
const STARTERS =
  /^(?:|-?(?:ba|z|da|k|fi)?sh|\(eval\)|env|sudo|g?timeout|nohup|xargs|exec|node|python[\d.]*|ruby|\w*error)$/i;

/** The shell knows nothing of a program's arguments, so it can only fail to start one. */
const FROM_SHELL = /^(?:\S*\b(?:ba|z|da|k|fi)?sh(?<!\.sh)|\(eval\)):/;

function cannotStart(row: string, { command }: Invocation): boolean {
  if (/could not determine executable/.test(row)) return /\b(?:npx|npm exec) /.test(command.text);
  const after = NAME_AFTER.exec(row)?.[1];
  const before = NAME_BEFORE.exec(row)?.[1];
  const path = after ?? before ?? '';
  const speaker = baseName(/^([^\s:]+):/.exec(row)?.[1] ?? '');
  const byShell = STARTERS.test(speaker) || row.startsWith(`${path}: command`) || row.startsWith(`${path}: The term`);
  const typed = command.name.text;
  const wrappers = command.text.slice(0, Math.max(0, command.text.indexOf(typed))).split(' ');
  return (
    byShell &&
    path !== '' &&
    (path === typed || path.endsWith(`/${typed.replace(/^\.\//, '')}`) || wrappers.includes(path))
  );
}

/** A parser's complaint opens its row, behind nothing but the command's own words and "error". */
function opensRow(row: string, pattern: RegExp, { program, args }: Invocation): boolean {
  const own = new Set([program, ...args.map(({ text }) => text)]);
  const isOpening = (word: string) =>
    own.has(baseName(word)) ||
    /^(?:\W*|-.*|<.*|error|err!?|fatal|the|following|an?|required|option|flag|argument|one|of|or|no|value)$/i.test(
      word,
    );
  return pattern.test(row) && wordsOf(row.slice(0, row.search(pattern))).every(isOpening);
}

/** Too few arguments, a flag that is missing or in the wrong place, or a value that is not taken. */
function isMisused(row: string, command: Invocation, failed: boolean): boolean {
  if ([MISCOUNTED, MISPLACED, FLAG_REQUIRED, CONFLICT].some((pattern) => opensRow(row, pattern, command))) return true;
  if (!BAD_VALUE.test(row) || !(failed || /^\W*(?:error|fatal)\b/i.test(row))) return false;
  // "unknown user" is about the world, where "unknown state" with `--state` or a list of choices is about the command.
  const isAboutChoice =
    /\b(?:invalid|valid|one of|choices?|allowed|must be|known|expected|possible values)\b/i.test(row) ||
    command.args.some(({ role, text }) => role === 'flag' && text.length > 3 && row.includes(text.slice(2)));
  const values = argumentsNamed(row, command).filter((text) => !command.verb.includes(text) && !/[./]/.test(text));
  return isAboutChoice && values.length > 0;
}

/** The words in which `command` was refused as a command, if it was. A command that ran and failed was not refused. */
export function refusalOf(command: Invocation, { status, exit, complaints, alone }: CallEnding): string | undefined {
  if (status === 'denied') return 'denied by a hook';
  if (status === 'declined') return undefined;
  const mayHaveFailed = status !== 'ok' || !alone;
  const refuses = (row: string) => {
    if (USAGE.test(row)) return false;
    if (FROM_SHELL.test(row)) return mayHaveFailed && cannotStart(row, command);
    if (mayHaveFailed && NOT_FOUND.test(row) && cannotStart(row, command)) return true;
    if (ABOUT_CODE.test(row)) return false;
    if (!UNKNOWN.test(row)) return mayHaveFailed && !command.help && isMisused(row, command, status === 'failed');
    if (row.search(UNKNOWN) < 80 && argumentsNamed(row, command).length > 0) return true;
    const namesNothing = !/['"`‘]|\s-|(?:option|flag|command|argument|verb)s?:? \S/i.test(row);
    return namesNothing && mayHaveFailed && opensRow(row, UNKNOWN, command);
  };
  const isUsage = (row: string) =>
    USAGE.test(row) && mayHaveFailed && !command.help && (alone || row.includes(command.program));
  const found = complaints.find(refuses) ?? complaints.find(isUsage);
  return found ?? (alone && exit === 127 && complaints.length === 0 ? 'exit code 127' : undefined);
}

/** Where a call ran several verbs of a program, a complaint that holds no word of this one may be about any. */
function mayBeAboutSibling(row: string, { program, source, args }: Invocation, parts: Invocation[]): boolean {
  const said = new Set(wordsOf(row).map((word) => word.replace(/^-+/, '')));
  if (args.some(({ text }) => said.has(text.replace(/^-+/, '')))) return false;
  return parts.some((other) => other.program === program && other.source !== source && other.effect === 'work');
}

/** The words in which a part of a call was refused, if it was. */
export function refusalIn(step: Step, part: Invocation, complaints = step.complaints): string | undefined {
  const { status, exit } = step;
  // What a look-around shows is no complaint, unless it failed.
  const counted = effectOfStep(step) === 'work' || status === 'failed' ? (complaints ?? []) : [];
  const parts = partsOf(step);
  const isAnothers = (row: string) => {
    const speaker = row.slice(0, Math.max(0, row.indexOf(': ')));
    return (speaker !== part.program && programsOf(step).has(speaker)) || mayBeAboutSibling(row, part, parts);
  };
  const own = counted.filter((row) => !isAnothers(row) || NOT_FOUND.test(row));
  return refusalOf(part, { status, exit, complaints: own, alone: parts.length === 1 });
}

const opensWithFlag = ({ args }: Invocation) => args[0]?.role === 'flag';

/** Whether a refusal is about something that the agent added itself, which is no fault of the line. */
export function isAgentsOwn(refusal: string, ask: Invocation, ran: Invocation): boolean {
  if (USAGE.test(refusal)) return false;
  if (/too many|accepts \d+ arg/i.test(refusal)) return ran.args.length > ask.args.length;
  if (MISPLACED.test(refusal)) return opensWithFlag(ran) !== opensWithFlag(ask);
  const asked = new Set([ask.program, ...ask.args.map(({ text }) => baseName(text))]);
  const named = argumentsNamed(refusal, ran);
  // The agent chose the value that fills a placeholder, whichever flag the complaint also names.
  if (CONFLICT.test(refusal)) return named.some((text) => !asked.has(text));
  if (BAD_VALUE.test(refusal) && named.some((text) => !text.startsWith('-') && !asked.has(baseName(text)))) return true;
  return named.length > 0 && !named.some((text) => asked.has(baseName(text)));
}
