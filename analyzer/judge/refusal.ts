import { withoutColour } from '../../text/printable.ts';
import type { Invocation } from '../commands/invocation.ts';
import type { Result } from '../timeline.ts';

const NOT_FOUND =
  /not found|No such file or directory|Permission denied|is not recognized as|Cannot find module|can't open file|No module named/i;
const UNKNOWN =
  /\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|no such|bad) (?:shorthand )?(?:option|flag|switch|(?:sub-?)?command|verb|argument|choice|task)|is not an? [\w-]+ command|Missing script|No rule to make target|flag provided but not defined|does not support -|Command "[^"]{1,80}" not found|parameter cannot be found/i;
const INCOMPLETE =
  /missing (?:required |mandatory )?(?:argument|option|operand|flag)|arguments? (?:are|is|were) (?:required|not provided)|required (?:option|flag|argument)|too (?:many|few) arguments|requires (?:an argument|a value)|accepts \d+ arg/i;
const USAGE = /^\s*usage:/i;
const ANY_COMPLAINT = new RegExp([NOT_FOUND, UNKNOWN, INCOMPLETE, USAGE].map((each) => each.source).join('|'), 'im');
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
    .filter(complains)
    .slice(0, 8)
    .map((row) => row.trim().slice(0, 300));
}

export interface Outcome extends Pick<Result, 'status' | 'exit'> {
  complaints: string[];
  /** The command was the whole command line, so the status is its own. */
  alone: boolean;
}

const wordsOf = (row: string) => new Set(row.split(/[\s'"`‘’:,()=]+/).map((word) => word.replace(/\.$/, '')));

/** The words in which `command` was refused as a command, if it was. A command that ran and failed was not refused. */
export function refusalOf(command: Invocation, { status, exit, complaints, alone }: Outcome): string | undefined {
  if (status === 'denied') return 'denied by a hook';
  if (status === 'declined') return undefined;
  const { name } = command.command;
  const mayHaveFailed = status !== 'ok' || !alone;
  const found = complaints.find((row) => {
    const named = wordsOf(row);
    // A test's report quotes such errors; a program's own complaint opens its row.
    const opensRow = (pattern: RegExp) =>
      !/^(?:FAIL|not ok|[✓✗×✕●>]|E {2}|\d+\))|assert|expected:|\.test\./i.test(row) &&
      row.search(pattern) >= 0 &&
      row.search(pattern) < 80;
    if (opensRow(UNKNOWN)) {
      const namesNothing = !/['"`‘]|\s-|(?:option|flag|command|argument|verb)s?:? \S/i.test(row);
      return (
        command.args.some(({ text }) => named.has(text) || named.has(text.replace(/^-+/, ''))) ||
        (namesNothing && mayHaveFailed)
      );
    }
    if (NOT_FOUND.test(row)) {
      const missing =
        /(?:not found:|find module|open file|module named|The term) '?([^\s']+)|([^\s:']+)'?(?:: (?:command not found|not found|No such file|Permission denied)| is not recognized)/i.exec(
          row,
        );
      const path = missing?.[1] ?? missing?.[2] ?? '';
      const byShell =
        missing?.[1] !== undefined || !row.startsWith(`${command.program}: `) || row.startsWith(`${path}: command`);
      return byShell && mayHaveFailed && (path === name.text || path.endsWith(`/${name.text.replace(/^\.\//, '')}`));
    }
    if (command.help || !mayHaveFailed) return false;
    return USAGE.test(row) ? alone || row.includes(command.program) : opensRow(INCOMPLETE);
  });
  return found ?? (alone && exit === 127 && complaints.length === 0 ? 'exit code 127' : undefined);
}
