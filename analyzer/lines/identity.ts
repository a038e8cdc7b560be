import { createHash } from 'node:crypto';
import { baseName } from '../../lib/shell/paths.ts';
import { isExecutablePath, isPath } from './tokens.ts';

function generalise(word: string): string {
  const core = word.replace(/[.:]{1,3}$/, '');
  if (/^<[^<>]+>$/.test(core)) return word;
  if (isExecutablePath(core)) return baseName(word);
  if (isPath(core) || /[\w>}][\\/]+[\w<{]/.test(core)) return `<path>${word.slice(core.length)}`;
  if (word.startsWith('-') && !/^-\d/.test(word)) return word;
  // Words such as `e2e`, `i18n` and `build:es5` are names of verbs, and no ids.
  return /\d/.test(core) && !/^[a-z]\d{1,2}[a-z]$|^[a-z]+(?::[a-z]+\d{0,2}[a-z]?)+$/.test(core)
    ? `<n>${word.slice(core.length)}`
    : word;
}

/** A line's text without the paths, numbers and ids in which its showings may differ. */
export const patternOf = (text: string): string =>
  text.replace(/[^\s`"'(),;=]+/g, generalise).replace(/[^\S\n]+/g, ' ');

export const lineId = (source: string, text: string): string =>
  createHash('sha256')
    .update(`${source}\n${patternOf(text)}`)
    .digest('hex')
    .slice(0, 8);
