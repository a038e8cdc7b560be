import { parseCommandLine } from '../../lib/shell/parse.ts';
import { baseName } from '../../lib/shell/paths.ts';
import { memoised } from '../../lib/text/lists.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { invocationOf } from './invocation.ts';
import { speaks } from './nature.ts';

interface HookName {
  /** The name in its closing comment, or its last command that does work, without the folders of its paths. */
  label: string;
  /** What a filter may call it: the verbs that it runs, and the folders and files that it names. */
  names: string[];
}

/** A script's name, or a plain word. Code that is given inline is neither. */
function shortWord(text: string): string[] {
  const word = baseName(text).replace(/^\$\{\w+:-(.*)\}$/, '$1');
  return /^[\w.:@=-]{1,50}$/.test(word) ? [word] : [];
}

/** A plugin's hook is often hundreds of characters that find a script, and then a few words that run it. */
export const hookName = memoised((command): HookName => {
  const parts = parseCommandLine(command).commands.map(invocationOf).filter(speaks);
  const last = parts.at(-1)?.command;
  const comment = / # ?([\w.:-]+)$/.exec(command)?.[1];
  const words = last ? [last.program, ...last.args.map(({ text }) => text)].flatMap(shortWord) : [];
  const label = comment ?? (words.join(' ') || command);
  const pieces = command.split(/[\\/"' ]/).map((name) => name.replace(/\.\w+$/, ''));
  return { label: clip(oneLine(label), 80), names: [...parts.map(({ source }) => source), ...pieces] };
});
