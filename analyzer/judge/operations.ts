import { isScriptRunner } from '../calls/arguments.ts';
import { filesScripted } from '../calls/files.ts';
import { withoutFormat } from '../calls/format-flags.ts';
import type { Invocation } from '../calls/invocation.ts';
import { type Missing, missingArguments } from '../calls/match.ts';
import { ANY, samePath } from '../calls/values.ts';
import type { Step } from '../digest/digest.ts';
import { partsOf, pathsOf } from '../digest/step.ts';
import type { Ask, FlagAsk, NameAsk } from '../lines/asks.ts';
import { WELL_KNOWN } from '../lines/vocabulary.ts';

/** One thing that a call did: a simple command, or a file tool's read or write. */
export interface Operation {
  part?: Invocation;
  /** The names of the tool that was called, and of the skill that it used. */
  tool?: string;
  skill?: string;
  reads: string[];
  writes: string[];
}

/** What the asks of a line are measured against. */
export interface Context {
  /** The folders that its paths may be relative to. */
  dirs: string[];
  /** The sources that may have printed it. None for a hook's. */
  possible: string[];
  text: string;
}

export function operationsOf(step: Step): Operation[] {
  const { tool: kind, name: tool, skill } = step;
  if (kind === 'prompt') return [];
  if (kind === 'shell' || kind === 'mcp')
    return partsOf(step).map((part) => ({ part, tool, skill, reads: part.reads, writes: part.writes }));
  const [reads, writes] = [kind === 'read' ? pathsOf(step) : [], kind === 'write' ? pathsOf(step) : []];
  return [{ part: undefined, tool, skill, reads, writes }];
}

function touches(asked: string, dirs: string[], paths: string[]): boolean {
  const inside = `${asked.replace(/\/$/, '')}/${ANY}`;
  return paths.some((path) => samePath(asked, dirs, path) || (asked.includes('/') && samePath(inside, dirs, path)));
}

/** These start other programs, so a flag that one of them passes on may go straight to that program. */
const startsOthers = (source: string) =>
  isScriptRunner(source.split(' ', 1)[0] ?? '') || /^(?:make|just|task|turbo|nx|mise|git commit)\b/.test(source);

function carriesFlag({ flag, replaces }: FlagAsk, { possible, text }: Context, part: Invocation): boolean {
  const has = (wanted: string | undefined) => part.args.some((arg) => arg.role === 'flag' && arg.text === wanted);
  if (has(replaces) || (part.help && flag !== '--help')) return false;
  // Most commands have no such flag at all.
  if (!part.args.some((arg) => arg.text === flag || arg.text.startsWith(`-${flag}`))) return false;
  const isLong = flag.startsWith('--');
  const again = possible.some((source) => `${part.source} `.startsWith(`${source} `));
  if (again) return has(flag) || (flag.length === 2 && part.args.some((arg) => arg.text.startsWith(`-${flag}`)));
  const isNamed = text
    .toLowerCase()
    .split(/[^\w-]+/)
    .includes(part.program);
  return has(flag) && (isNamed || (isLong && possible.every(startsOthers)));
}

function usesName({ kind, name }: NameAsk, { tool = '', skill = '', part, reads }: Operation): boolean {
  if (kind === 'tool') return tool === name || tool.endsWith(`__${name}`) || part?.program === name;
  // A plugin's name may stand before a skill's, and a host without a tool for skills reads the skill's file.
  const isSame = `:${skill}`.endsWith(`:${name}`) || name.endsWith(`:${skill}`);
  return isSame || reads.some((path) => path.endsWith(`/${name.split(':').at(-1)}/SKILL.md`));
}

const whole = (did: boolean | undefined) => (did ? [] : undefined);

/** Undefined when an operation is something else, else what it lacked of the ask: nothing, when it did the ask. */
export function shortfall(ask: Ask, context: Context, operation: Operation): Missing[] | undefined {
  const { dirs } = context;
  if (ask.kind === 'flag') return whole(operation.part && carriesFlag(ask, context, operation.part));
  if ('name' in ask) return whole(usesName(ask, operation));
  const { part } = operation;
  if (ask.kind === 'read') return whole(touches(ask.path, dirs, operation.reads));
  if (ask.kind !== 'run')
    return whole(touches(ask.path, dirs, [...operation.writes, ...(part ? filesScripted(part.command) : [])]));
  const { program, args, reads } = ask.invocation;
  // `cat notes.md` asks for the file to be seen, by whatever reader.
  if (program === 'cat' && reads.length === 1 && touches(args.at(-1)?.text ?? '', dirs, operation.reads)) return [];
  if (!part) return undefined;
  const isTool = part.source === part.command.text && part.command.args.length === 0 && part.verb.length === 1;
  if (isTool && (program === part.source || program === part.verb[0])) return [];
  // Where a verb asks for itself in another format, the format is the ask.
  const isAskedAgain = context.possible.length === 1 && context.possible[0] === ask.invocation.source;
  const asked = isAskedAgain ? ask.invocation : withoutFormat(ask.invocation);
  return missingArguments(asked, dirs, callsItself(part, asked, context) ? { ...part, program } : part);
}

/** `node dist/cli.js` and `npx reel-cli` call themselves `reel` in their lines, which shows when they take the verb. */
function callsItself({ program, verb }: Invocation, asked: Invocation, { possible }: Context): boolean {
  if (verb.length === 0 || verb[0] !== asked.verb[0] || WELL_KNOWN.has(asked.program)) return false;
  const mayBeIt = program.includes('.') || program.split('-').includes(asked.program);
  return mayBeIt && possible.some((source) => source.split(' ', 1)[0] === program);
}
