import { parseCommandLine } from '../../shell/parse.ts';
import { baseName } from '../../shell/paths.ts';
import { memoised } from '../../text/lists.ts';
import { clip, oneLine } from '../../text/printable.ts';
import { invocationOf } from '../commands/invocation.ts';
import { speaks } from '../commands/nature.ts';

export interface HookName {
  /** The last command that does work, without the folders of its paths. */
  label: string;
  programs: string[];
}

/** A plugin's hook is often hundreds of characters that find a script, and then a few words that run it. */
export const hookName = memoised((command): HookName => {
  const parts = parseCommandLine(command).commands.map(invocationOf).filter(speaks);
  const last = parts.at(-1)?.command;
  const words = last ? [last.program, ...last.args.map(({ text }) => baseName(text))] : [command];
  return { label: clip(oneLine(words.join(' ')), 80), programs: parts.map(({ program }) => program) };
});
