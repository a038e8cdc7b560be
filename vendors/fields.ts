// Records are untrusted, so each field is read through one of these and a wrong type reads as empty.
import { isObject, type JsonObject } from '../lib/files/json.ts';

const EMPTY: JsonObject = Object.freeze({});

export const object = (value: unknown): JsonObject => (isObject(value) ? value : EMPTY);
export const objects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const string = (value: unknown): string => (typeof value === 'string' ? value : '');
export const optional = (value: unknown): string | undefined => string(value) || undefined;
/** A harness that writes its JSON by hand may put a number in quotes. */
export const integer = (value: unknown): number | undefined =>
  Number.isInteger(value) || (typeof value === 'string' && /^-?\d{1,15}$/.test(value)) ? Number(value) : undefined;
export const identifier = (value: unknown): string => (typeof value === 'number' ? String(value) : string(value));

/** The sum of those values that are counts. */
export function sumOf(...values: unknown[]): number {
  let sum = 0;
  for (const value of values) sum += Math.max(0, typeof value === 'number' ? value : (integer(value) ?? 0));
  return sum;
}

/** Whether an id is random enough to name one thing anywhere. A redacted or counted one is short, or padded. */
export const isUnique = (id: string): boolean => id.length >= 20 && !/redacted|(.)\1{5}/i.test(id);

/** Content that is a string, or a list of strings and text blocks. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return string(content);
  const blocks = content.map((block) => (isObject(block) ? block.text : block));
  return blocks.filter((text) => typeof text === 'string').join('\n');
}

/** A time given as text or as milliseconds since 1970. */
export function timeOf(value: unknown): string | undefined {
  return typeof value === 'number' && value > 0 && value < 8e15 ? new Date(value).toISOString() : optional(value);
}

export const statusOf = (exit: number | undefined): 'ok' | 'failed' | undefined =>
  exit === undefined ? undefined : exit === 0 ? 'ok' : 'failed';

/** The first group of `pattern` in `text`, as a number. */
export function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&apos;': "'" };

export const unescapeXml = (text: string): string =>
  text.replace(/&(?:lt|gt|amp|quot|apos);/g, (name) => ENTITIES[name] ?? name);

/** Takes each `<tag>...</tag>` out of a text. */
export function splitTagged(text: string, tag: string): { inside: string[]; outside: string } {
  const [outside = '', ...rest] = text.includes(`<${tag}>`) ? text.split(`<${tag}>`) : [text];
  const parts = rest.map((part) => part.split(`</${tag}>`));
  return {
    inside: parts.map(([inside = '']) => inside),
    outside: outside + parts.map((part) => part.slice(1).join('')).join(''),
  };
}
