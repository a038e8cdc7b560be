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

const NAME = '<name>';
const WORD = /[^\s`"'(),;=]+/g;

/** A line's pattern, with a slot also for each of these names and values. */
export function templateOf(text: string, values: string[]): string {
  const phrases = values.filter((value) => value.match(WORD)?.[0] !== value && value.length > 2);
  const slotted = phrases
    .reduce((rest, phrase) => rest.replaceAll(phrase, NAME), text)
    .replace(WORD, (word) => {
      const core = word.replace(/[.:]{1,3}$/, '');
      return values.includes(core) && generalise(core) === core && !core.startsWith('<')
        ? NAME + word.slice(core.length)
        : word;
    });
  return patternOf(slotted);
}

/** A name may hold a digit or not, so to an id names and numbers are one kind of slot. */
export const lineId = (source: string, template: string): string =>
  createHash('sha256')
    .update(`${source}\n${patternOf(template).replaceAll(NAME, '<n>')}`)
    .digest('hex')
    .slice(0, 8);

/** Each template that this one would be, had one of its words been known for a name. */
export const withOneMoreName = (template: string): string[] =>
  [...template.matchAll(WORD)]
    .slice(0, 40)
    .map(
      ({ 0: word, index }) =>
        template.slice(0, index) + NAME + template.slice(index + word.replace(/[.:]{1,3}$/, '').length),
    );
