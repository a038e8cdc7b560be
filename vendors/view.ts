import { isObject, type JsonObject } from '../lib/files/json.ts';
import { integer, optional, string } from './fields.ts';

/**
 * A JSON object whose fields are asked for by name, so that those which nobody asks for need never be decoded.
 * A wrong type reads as empty. A view of a row holds only until the next row is read.
 */
export abstract class View {
  /** A field's value, with a view in place of each object. */
  abstract get(name: string): unknown;

  /** All of it, as `JSON.parse` gives it. */
  abstract whole(): JsonObject;

  /** False only where no text in it holds these plain words. */
  mayHold(_word: string): boolean {
    return true;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  string(name: string): string {
    return string(this.get(name));
  }

  optional(name: string): string | undefined {
    return optional(this.get(name));
  }

  integer(name: string): number | undefined {
    return integer(this.get(name));
  }

  object(name: string): View {
    return viewIn(this.get(name));
  }

  objects(name: string): View[] {
    return viewsIn(this.get(name));
  }
}

class ParsedView extends View {
  constructor(private readonly parsed: JsonObject) {
    super();
  }

  get(name: string): unknown {
    const value = this.parsed[name];
    return Array.isArray(value) ? value.map(viewed) : viewed(value);
  }

  whole(): JsonObject {
    return this.parsed;
  }
}

const viewed = (value: unknown) => (isObject(value) ? new ParsedView(value) : value);

export const viewOf = (object: JsonObject): View => new ParsedView(object);

const EMPTY = viewOf({});

// These three take what `get` gave.

export const viewIn = (value: unknown): View => (value instanceof View ? value : EMPTY);

export const viewsIn = (value: unknown): View[] =>
  Array.isArray(value) ? value.filter((item) => item instanceof View) : [];

/** Content that is a string, or a list of strings and text blocks. */
export function textIn(content: unknown): string {
  if (!Array.isArray(content)) return string(content);
  const blocks = content.map((block) => (block instanceof View ? block.get('text') : block));
  return blocks.filter((text) => typeof text === 'string').join('\n');
}
