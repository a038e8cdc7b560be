import { parseCommandLine } from '../../lib/shell/parse.ts';
import { baseName } from '../../lib/shell/paths.ts';
import { memoised } from '../../lib/text/lists.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import type { Showing } from '../showing.ts';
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

/** The names by which a filter takes a showing. A tool's own hooks are those that run it or, where the host does not say which hook spoke, those that name it. */
export function ownersOf({
  source,
  channel,
  by,
  asks,
}: Pick<Showing, 'source' | 'channel' | 'by'> & { asks: { kind: string; text: string }[] }): string[] {
  if (channel === 'verb') return [source];
  const named = asks.flatMap(({ kind, text }) =>
    kind === 'run' ? parseCommandLine(text.replace(/<[^<>]*>/g, '_')).commands.map(({ program }) => program) : [],
  );
  return [source, ...(by ? hookName(by).names : named)];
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
