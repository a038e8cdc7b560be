import type { Word as WordNode, WordPart } from 'unbash';
import type { Word } from './command.ts';

/** What is known where a word is read. */
export interface Values {
  variables: ReadonlyMap<string, Word>;
  dir: string;
  /** The value of an expansion that the line itself does not settle, such as `~` or `$HOME`. */
  lookUp?: ((expansion: string, dir: string) => string | undefined) | undefined;
}

/** `A=$A$A` doubles with each repeat, so longer values count as unknown. */
export const MAX_VALUE_LENGTH = 4096;

export const fullText = ({ text, assigned }: Word): string => assigned ?? text;

function expanded(text: string, variable: string, values: Values): Word {
  const set = values.variables.get(variable);
  if (set?.dynamic) return { text, dynamic: true, assigned: fullText(set) };
  const value = set?.text ?? values.lookUp?.(text, values.dir);
  return { text: value ?? text, dynamic: value === undefined };
}

function partValue(part: WordPart, values: Values): Word {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return { text: part.value, dynamic: false };
    case 'DoubleQuoted':
    case 'LocaleString':
      return joined(part.parts, values);
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return expanded(part.text, /^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? '', values);
    case 'CommandExpansion':
      return expanded(part.text, /^(?:\$\(|`)pwd(?: -[LP])?.$/.test(part.text) ? 'PWD' : '', values);
    default:
      return { text: part.text, dynamic: true };
  }
}

function joined(parts: readonly WordPart[], values: Values): Word {
  if (parts.length === 1 && parts[0]) return partValue(parts[0], values);
  const words = parts.map((part) => partValue(part, values));
  const whole = { text: words.map((word) => word.text).join(''), dynamic: words.some((word) => word.dynamic) };
  return words.some((word) => word.assigned) ? { ...whole, assigned: words.map(fullText).join('') } : whole;
}

export function wordValue(node: WordNode, values: Values): Word {
  const { parts } = node;
  const word = parts ? joined(parts, values) : { text: node.value, dynamic: false };
  const home = values.lookUp && /^~(?:\/|$)/.test(node.text) && values.lookUp('~', values.dir);
  return home ? { ...word, text: home + word.text.slice(1) } : word;
}

/** Adds the arguments that a word becomes: a known variable without quotes splits at its spaces. */
export function addWordValues(words: Word[], node: WordNode, values: Values): void {
  const value = wordValue(node, values);
  if (value.dynamic || !node.text.startsWith('$') || !/^\$\{?\w+\}?$/.test(node.text)) words.push(value);
  else for (const text of value.text.match(/\S+/g) ?? []) words.push({ text, dynamic: false });
}
