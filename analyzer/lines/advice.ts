import { readAsks } from './asks.ts';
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
  // The next key of a YAML map.
  /^[\w"'-]+:(?: \S+)?$/,
];

/** Tells advice from code or data that happens to follow a marker, such as `next: ^16.2.4` or `next: () => x`. */
export function isAdvice(text: string, programs: ReadonlySet<string>): boolean {
  const asks = readAsks(text, programs);
  if (/\s/.test(text) && asks.length > 0 && !/^[\w.$]+(?:\(| [=?] )|^[=({]/.test(text)) return true;
  if (/[;,]$/.test(text) || CODE.some((pattern) => pattern.test(text))) return false;
  const wordCount = text.match(/\p{L}{2,}(?![\w.]*[\d/_])/gu)?.length ?? 0;
  if (/\s/.test(text)) return wordCount >= 2 || PROSE_VERBS.has(text.split(' ')[0]?.toLowerCase() ?? '');
  const word = text.replace(/[.!]$/, '').toLowerCase();
  // Chinese and Japanese put no spaces between words.
  return asks.length > 0 || PROSE_VERBS.has(word) || word === 'unchanged' || /[\u3040-\u9fff]{4}/.test(text);
}
