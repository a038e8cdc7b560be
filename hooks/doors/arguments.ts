import type { Word } from '../../lib/shell/command.ts';

type Flag = [flag: string, value: Word | undefined];

export interface Arguments {
  operands: Word[];
  /** Whether one of these flags is given, and not as `--flag=false`. */
  has(...flags: string[]): boolean;
  /** The last value of any of these flags. */
  value(...flags: string[]): Word | undefined;
  values(...flags: string[]): Word[];
}

export const textsOf = (words: Word[]): string[] => words.map(({ text }) => text);

/** In `-sXPUT`, the first letter that takes a value takes the rest of the word, or else the next word. */
function shortFlags({ text, dynamic }: Word, valued: string[], next: () => Word | undefined): Flag[] {
  const flags: Flag[] = [];
  for (let at = 1; at < text.length; at++) {
    const flag = `-${text[at]}`;
    if (valued.includes(flag)) {
      const bound = text.slice(at + 1).replace(/^=/, '');
      return [...flags, [flag, bound ? { text: bound, dynamic } : next()]];
    }
    flags.push([flag, undefined]);
  }
  return flags;
}

/** Splits arguments the way getopt does. `valuedFlags` lists the flags that take a value, with spaces between. */
export function readArguments(words: Word[], valuedFlags = ''): Arguments {
  const valued = valuedFlags.split(/\s+/);
  const operands: Word[] = [];
  const flags: Flag[] = [];
  const rest = words.toReversed();
  let ended = false;
  for (let word = rest.pop(); word; word = rest.pop()) {
    const { text, dynamic } = word;
    if (ended || !/^-./.test(text)) operands.push(word);
    else if (text === '--') ended = true;
    else if (text.startsWith('--') || valued.includes(text)) {
      const [, flag = '', bound] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
      const following = () => (valued.includes(flag) ? rest.pop() : undefined);
      flags.push([flag, bound === undefined ? following() : { text: bound, dynamic }]);
    } else for (const flag of shortFlags(word, valued, () => rest.pop())) flags.push(flag);
  }
  const values = (...wanted: string[]) => flags.flatMap(([flag, value]) => (wanted.includes(flag) && value) || []);
  return {
    operands,
    has: (...wanted) => flags.some(([flag, value]) => wanted.includes(flag) && value?.text !== 'false'),
    value: (...wanted) => values(...wanted).at(-1),
    values,
  };
}
