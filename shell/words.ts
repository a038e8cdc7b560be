import type { Word as WordNode, WordPart } from 'unbash';
import type { Word } from './command.ts';

export type Variables = Map<string, string>;

/** `A=$A$A` doubles with each repeat, so longer values count as unknown. */
export const MAX_VALUE_LENGTH = 4096;

function partValue(part: WordPart, variables: Variables): Word {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return { text: part.value, dynamic: false };
    case 'DoubleQuoted':
    case 'LocaleString':
      return joined(part.parts, variables);
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const value = variables.get(/^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? '');
      return { text: value ?? part.text, dynamic: value === undefined };
    }
    case 'CommandExpansion': {
      const here = part.text === '$(pwd)' ? variables.get('PWD') : undefined;
      return { text: here ?? part.text, dynamic: here === undefined };
    }
    default:
      return { text: part.text, dynamic: true };
  }
}

function joined(parts: readonly WordPart[], variables: Variables): Word {
  const values = parts.map((part) => partValue(part, variables));
  return { text: values.map((value) => value.text).join(''), dynamic: values.some((value) => value.dynamic) };
}

export function wordValue(node: WordNode, variables: Variables): Word {
  return node.parts ? joined(node.parts, variables) : { text: node.value, dynamic: false };
}

/** The arguments that a word becomes: a known variable without quotes splits at its spaces. */
export function wordValues(node: WordNode, variables: Variables): Word[] {
  const value = wordValue(node, variables);
  if (value.dynamic || !/^\$\{?\w+\}?$/.test(node.text)) return [value];
  return (value.text.match(/\S+/g) ?? []).map((text) => ({ text, dynamic: false }));
}
