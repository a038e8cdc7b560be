// From an ask to a command that may be run.
import { isAbsolute, join } from 'node:path';
import { invocationOf } from '../../analyzer/calls/invocation.ts';
import { speaks } from '../../analyzer/calls/nature.ts';
import { quoted } from '../../analyzer/findings/findings.ts';
import { type Ask, type FlagAsk, fillAsk, type RunAsk } from '../../analyzer/lines/asks.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { programName } from '../../lib/shell/wrappers.ts';
import type { Stage } from './stage.ts';
import { Stuck } from './stuck.ts';

type Values = Record<string, string>;

/** Stands for a placeholder until it is known whether quotes surround it. */
const SLOT = /(["']?)\0([^\0]*)\0\1/g;

/** The programs of a command line, and the wrappers that it starts them with. */
export const programsOf = (command: string): string[] =>
  parseCommandLine(command).commands.flatMap(({ program, text }) => [program, programName(text.split(/\s/)[0] ?? '')]);

/** The text of an ask with a value for each placeholder. */
export function filled(text: string, values: Values, quote: (value: string) => string): string {
  return fillAsk(text, (placeholder) => `\0${placeholder}\0`).replace(SLOT, (whole, _, placeholder: string) => {
    const name = placeholder.replace(/^[<{]+ *| *[>}]+(?:\.\.\.)?$/g, '');
    if (Object.hasOwn(values, name)) return quote(values[name] ?? '');
    // The shell fills its own variables, and of `a|b` either will do.
    if (placeholder.startsWith('$')) return whole.replaceAll('\0', '');
    if (/^\w.*\|/.test(placeholder)) return quote(placeholder.split('|')[0] ?? '');
    throw new Stuck(
      'dead-end',
      `Nothing fills ${placeholder} in \`${text}\`. Print the value, or give "${name}" one under rehearse.placeholders.`,
    );
  });
}

/** The tool's command again, with the flag. Undefined where several commands printed, and it may belong to any. */
function withFlag({ text, replaces }: FlagAsk, printer: string, values: Values): string | undefined {
  const [command, other] = parseCommandLine(printer).commands.filter((each) => speaks(invocationOf(each)));
  if (!command || other) return undefined;
  const flag = filled(text, values, shellWord);
  const words = command.text.split(' ');
  const at = replaces ? words.indexOf(replaces) : -1;
  // Behind `--`, a flag would be an operand.
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  return inFolder(command.dir, (at > 0 ? words.with(at, flag) : words.toSpliced(end, 0, flag)).join(' '));
}

/** Where the agent stands that has just run `printer`, from where that started. */
export const folderAfter = (printer: string): string =>
  parseCommandLine(printer).commands.findLast(({ program }) => program !== 'cd')?.dir ?? '.';

/** Where an ask is to be run, given the command that printed it. */
export function folderOf({ invocation }: RunAsk, printer: string): string {
  const { dir } = invocation.command;
  return isAbsolute(dir) ? dir : join(folderAfter(printer), dir);
}

const inFolder = (dir: string, command: string) => (dir === '.' ? command : `cd ${shellWord(dir)} && ${command}`);

/** What to type for an ask, given the command that printed it. Undefined for one that no command does. */
export function commandFor(ask: Ask, printer: string, values: Values): string | undefined {
  if (ask.kind === 'flag') return withFlag(ask, printer, values);
  return ask.kind === 'run' ? inFolder(folderOf(ask, printer), filled(ask.text, values, shellWord)) : undefined;
}

/** A line is a tool's output, so what it names is run only as far as `programs` allows, and only inside the copy. */
export function assertPermitted(command: string, programs: ReadonlySet<string>, stage: Stage): void {
  const { commands, complete } = parseCommandLine(command, stage.cwd);
  if (!complete)
    throw new Stuck('rejected', `\`${command}\` is not valid shell. Print a command that can be run as it is.`);
  const other = programsOf(command).find((program) => program !== 'cd' && !programs.has(program));
  if (other !== undefined) {
    throw new Stuck(
      'dead-end',
      `${quoted(command, 200)} runs ${quoted(other || command)}, which is another program. To allow it, list it under rehearse.programs.`,
    );
  }
  for (const { writes, dir } of commands) for (const path of [dir, ...writes]) stage.inside(path);
}
