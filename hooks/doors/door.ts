import type { SimpleCommand, Word } from '../../shell/command.ts';
import type { Project } from '../project.ts';

export interface Objection {
  answer: 'refuse' | 'ask';
  /** What is wrong, and what to do in its place. */
  reason: string;
}

export interface Scene {
  project: Project;
  /** The commands before this one in the same command line. */
  earlier: SimpleCommand[];
}

/** A door first makes sure that the command is one that it guards. If it throws after that, the command is refused. */
export type Door = (command: SimpleCommand, scene: Scene) => Objection | undefined;

export const refuse = (reason: string): Objection => ({ answer: 'refuse', reason });

export interface Arguments {
  operands: Word[];
  has(...flags: string[]): boolean;
  /** The last value of any of these flags. */
  value(...flags: string[]): Word | undefined;
}

/** Splits arguments the way getopt does. `valued` lists the flags that take a value. */
export function readArguments(words: Word[], valued: ReadonlySet<string>): Arguments {
  const operands: Word[] = [];
  const flags: [flag: string, value: Word | undefined][] = [];
  const rest = words.toReversed();
  for (let word = rest.pop(); word; word = rest.pop()) {
    const { text, dynamic } = word;
    if (text === '--') operands.push(...rest.splice(0).reverse());
    else if (!/^-./.test(text)) operands.push(word);
    else if (text.startsWith('--')) {
      const [, flag = '', bound] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
      flags.push([flag, bound !== undefined ? { text: bound, dynamic } : valued.has(flag) ? rest.pop() : undefined]);
    } else {
      const letters = [...text.slice(1)];
      const last = letters.findIndex((letter) => valued.has(`-${letter}`));
      for (const letter of last < 0 ? letters : letters.slice(0, last)) flags.push([`-${letter}`, undefined]);
      const bound = letters
        .slice(last + 1)
        .join('')
        .replace(/^=/, '');
      if (last >= 0) flags.push([`-${letters[last]}`, bound ? { text: bound, dynamic } : rest.pop()]);
    }
  }
  return {
    operands,
    has: (...wanted) => flags.some(([flag]) => wanted.includes(flag)),
    value: (...wanted) => flags.findLast(([flag]) => wanted.includes(flag))?.[1],
  };
}
