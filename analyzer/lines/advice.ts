import { readAsks } from './asks.ts';
import type { Programs } from './vocabulary.ts';
import { PROSE_VERBS } from './vocabulary.ts';

const CODE = [
  /^[=:(){<*&@^~#![]/,
  /^[\w.$]+(?:\(|<\w|\[|::|\?\.| [-+*/=|&?]{1,3} | as \w+[,;]?$| \{)/,
  /^(?:new|await|async|function|typeof|readonly|lambda) .*[(:]/,
  /[{([]$/,
  /^["'][^"']*["'],?$/,
  /^\w+:\/\/\S+(?: \S+)?$/,
  // A version, a date or a time.
  /^v?\d+[.:/-]\d/,
  /^\w{3,9},? (?:\w{3,9} )?\d.*\d:\d\d/,
  /^(?:in|at) \d/,
  // A shell's complaint about the program `next`, a test's title with its time, and a typed field.
  /^(?:(?:command )?not found|no such file|permission denied)/i,
  /\d ?ms\)?$/,
  /^["'][^"']*["'] ?[=|]/,
  // The next key of a YAML map.
  /^[\w"'-]+:(?: \S+)?$/,
];

/** Tells advice from code or data that happens to follow a marker, such as `next: ^16.2.4` or `next: () => x`. */
export function isAdvice(whole: string, programs: Programs): boolean {
  // A tag such as "(optional)" opens like code, and is none.
  const text = whole.replace(/^[([](?:[a-z ]{3,20}|\d)[)\]]:? (?=[a-z`])/i, '');
  const asksSomething = () => readAsks(text, programs).length > 0;
  const isCode = /[;,]$/.test(text) || CODE.some((pattern) => pattern.test(text));
  const [first = ''] = text.toLowerCase().replace(/[.!]$/, '').split(' ', 1);
  if (!/\s/.test(text)) {
    // Chinese and Japanese put no spaces between words.
    return (
      !isCode && (PROSE_VERBS.has(first) || first === 'unchanged' || /[\u3040-\u9fff]{4}/.test(text) || asksSomething())
    );
  }
  const wordCount = text.match(/[^\s\d!-@[-`{-~]{2,}(?![\w.]*[\d/_])/g)?.length ?? 0;
  if (!isCode && (wordCount >= 2 || PROSE_VERBS.has(first))) return true;
  return !/^[\w.$]+(?:\(| [=?] )|^[=({]/.test(text) && asksSomething();
}
