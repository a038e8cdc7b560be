// What differs from run to run stands in a snapshot as [TIME], [ID-1] or [ANY].
import { escapeRegExp } from '../../../lib/text/regexp.ts';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}';
const ZONE = String.raw`(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT(?:[+-]\d{4})?| [A-Z]{1,3}[SD]?T\b)?`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?${ZONE}`;
const TIME = [
  String.raw`(?:[A-Z][a-z]{2,8},? )?(?:${MONTH} {1,2}\d\d?(?: ${CLOCK})?,?|\d\d? ${MONTH}) \d{4}(?:,? ${CLOCK})?`,
  String.raw`(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{4})(?:(?:T|_|-|,? )(?:${CLOCK}|\d\d-?\d\d-?\d\d(?:[-.]\d{3})?Z?))?`,
  String.raw`20\d\d[01]\d[0-3]\d(?:[T_-]?\d{4}(?:\d\d)?Z?)?`,
  String.raw`1\d{9}(?:\d{3}){0,3}`,
  CLOCK,
  String.raw`(?:\d+m ?)?\d+(?:\.\d+)? ?(?:ms|s|secs?|seconds?)`,
].join('|');

/** Two plays can share a second, so times and the hashes made from them are known by their look. */
const TIMES = new RegExp(String.raw`(?<![a-z\d:]|\d\.)(?:${TIME})(?![a-z\d])`, 'gi');
const HOLDS_HASH = /(?:^|[_-])(?=[a-f]*\d)[\da-f]{7,}(?:$|[_-])/i;
const IS_SETTING = /(?:^|\s)--?[a-z][\w-]*[ =]$/i;
const TOKEN = /[\w-]+/g;

const MASK = /\[(TIME|ANY|ID-\d+)\]/;
/** No placeholder, flag or missing value passes for a generated one. */
const VALUE = String.raw`(?!(?:undefined|null|NaN)\b|--[a-z]{2})(?:\[masked\]|[^\s<>[\]{}"'\x60])+`;

/** The ids in `row`, by their masks. Undefined unless it is `stored`, with a value for each mask. */
export function match(stored: string, row: string): [mask: string, value: string][] | undefined {
  if (stored === row) return [];
  const parts = stored.split(MASK);
  const masks = parts.filter((_, at) => at % 2 === 1);
  if (masks.length === 0) return undefined;
  const source = parts.map((part, at) => (at % 2 === 0 ? escapeRegExp(part) : `(${part === 'TIME' ? TIME : VALUE})`));
  const values = new RegExp(`^${source.join('')}$`).exec(row)?.slice(1);
  return values && masks.flatMap((mask, at) => (mask.startsWith('ID') ? [[mask, values[at] ?? '']] : []));
}

/** Masks the rows of one scenario. Each id has its number, so a line that names the wrong one of two is a difference. */
export class Masker {
  private readonly ids = new Map<string, string>();

  /** `typed` is the scenario's own text. What it holds was not generated. `known` are ids that have their masks. */
  constructor(
    private readonly typed: string,
    known = new Map<string, string>(),
  ) {
    for (const [mask, value] of known) this.ids.set(value, `[${mask}]`);
  }

  /** `again` is the same row from a second play. Undefined where the two differ in more than values. */
  stable(row: string, again = row): string | undefined {
    const [words = [], others = []] = [row, again].map((each) => this.withoutTimes(each).split(' '));
    if (words.length !== others.length) return undefined;
    // Behind the row's label stand a program and its verb.
    const firstValue = words.findIndex((word) => /\w/.test(word) && !word.endsWith(':')) + 2;
    const stable = words.map((word, at) => {
      const other = others[at] ?? '';
      if (word === other) return word.replace(TOKEN, (token) => (this.isId(token) ? this.maskOf(token) : token));
      const areWords = [word, other].every((each) => (at < firstValue ? /^[a-z]+$/ : /^--[a-z-]+$/).test(each));
      return areWords ? undefined : this.withoutDifference(word, other);
    });
    const text = stable.join(' ');
    return stable.includes(undefined) || !match(text, row) || !match(text, again) ? undefined : text;
  }

  private withoutTimes(row: string): string {
    const isSet = (time: string, at: number) => /^\d+ ?[a-z]+$/.test(time) && IS_SETTING.test(row.slice(0, at));
    const isInId = (at: number) => /[\da-f]{4}-(?:[\da-f]{4}-){3}$/.test(row.slice(0, at));
    return row.replace(TIMES, (time, at) =>
      this.typed.includes(time) || isSet(time, at) || isInId(at) ? time : '[TIME]',
    );
  }

  private isId(token: string): boolean {
    return this.ids.has(token) || (HOLDS_HASH.test(token) && !this.typed.includes(token));
  }

  /** What the two have in common stays, such as the folder and the extension of a file. */
  private withoutDifference(word: string, other: string): string {
    const [ours = [], theirs = []] = [word, other].map((each) => each.split(/(\[[A-Z]+\]|[^\w-])/));
    if (ours.length !== theirs.length) return this.maskOf(word);
    const masked = (part: string, at: number) => (part === theirs[at] && !this.isId(part) ? part : this.maskOf(part));
    return ours.map(masked).join('');
  }

  /** Small numbers can be equal by chance, so they are not told apart. */
  private maskOf(value: string): string {
    if (/^-?\d{0,6}$/.test(value)) return '[ANY]';
    const taken = new Set(this.ids.values());
    let number = 1;
    while (taken.has(`[ID-${number}]`)) number++;
    const mask = this.ids.get(value) ?? `[ID-${number}]`;
    this.ids.set(value, mask);
    return mask;
  }
}
