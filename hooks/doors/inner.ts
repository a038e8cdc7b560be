import type { SimpleCommand, Word } from '../../shell/command.ts';
import { shellWord } from '../../shell/quote.ts';
import { isShell } from '../../shell/wrappers.ts';
import { gitCall } from './git.ts';

const textsOf = (words: Word[]) => words.map(({ text }) => text);

/** The command lines that a command hands on to be run. `previous` is the one that may pipe into it. */
export function linesRunBy(command: SimpleCommand, previous: SimpleCommand | undefined): string[] {
  const { program, args, piped } = command;
  if (piped && isShell(program) && previous && /^(?:echo|printf|cat)$/.test(previous.program)) {
    const readsScript = args.some(({ text }) => !text.startsWith('-') || text === '-n');
    return readsScript ? [] : [previous.input || textsOf(previous.args).join(' ')];
  }
  const after = (marker: RegExp) =>
    args.flatMap(({ text }, at) => (marker.test(text) ? [textsOf(args.slice(at + 1))] : []));
  if (program === 'find') {
    return after(/^-exec(?:dir)?$/).map((rest) => {
      const end = rest.findIndex((text) => text === ';' || text === '+');
      return (end < 0 ? rest : rest.slice(0, end)).map(shellWord).join(' ');
    });
  }
  const verb = gitCall(command)?.verb;
  if (verb === 'rebase') return after(/^(?:-x|--exec)$/).flatMap((rest) => rest.slice(0, 1));
  return verb === 'submodule' ? after(/^foreach$/).map((rest) => rest.join(' ').replace(/^(?:-\S+ )+/, '')) : [];
}
