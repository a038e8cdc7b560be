import type { SimpleCommand, Word } from '../../shell/command.ts';
import { shellWord } from '../../shell/quote.ts';
import { isShell } from '../../shell/wrappers.ts';
import { gitCall } from './git.ts';

const textsOf = (words: Word[]) => words.map(({ text }) => text);

function findActions(texts: string[]): string[][] {
  const actions: string[][] = [];
  let open: string[] | undefined;
  for (const text of texts) {
    if (text === ';' || text === '+') open = undefined;
    else if (open) open.push(text);
    else if (/^-exec(?:dir)?$/.test(text)) {
      open = [];
      actions.push(open);
    }
  }
  return actions;
}

/** The command lines that a command hands on to be run. `previous` is the one that may pipe into it. */
export function linesRunBy(command: SimpleCommand, previous: SimpleCommand | undefined): string[] {
  const { program, args, piped } = command;
  if (piped && isShell(program) && previous && /^(?:echo|printf|cat)$/.test(previous.program)) {
    const readsScript = args.some(({ text }) => !text.startsWith('-') || text === '-n');
    return readsScript ? [] : [previous.input || textsOf(previous.args).join(' ')];
  }
  const texts = textsOf(args);
  if (program === 'find') return findActions(texts).map((action) => action.map(shellWord).join(' '));
  const verb = gitCall(command)?.verb;
  if (verb === 'rebase') return texts.filter((_, at) => /^(?:-x|--exec)$/.test(texts[at - 1] ?? ''));
  if (verb !== 'submodule' || !texts.includes('foreach')) return [];
  return [
    texts
      .slice(texts.indexOf('foreach') + 1)
      .join(' ')
      .replace(/^(?:-\S+ )+/, ''),
  ];
}
