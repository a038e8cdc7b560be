import { groupBy, memoised } from '../../text/lists.ts';
import { MARKER_NEEDLES } from '../lines/find.ts';
import type { Skimmer } from './skimmer.ts';

const ESCAPE = String.raw`\u00`;
const [COLOUR, BACKSLASH, SMALL_N] = [0x1b, 0x5c, 0x6e];
/** Some writers escape these as a matter of course, and no needle holds one. */
const HARMLESS = '"&\'+<=>`';
const NEEDLE_CHARACTERS = /^[a-z\d :_,;!@#%~-]+/i;
const STEM = 4;

/** The text that a user's marker opens with, if it has one that is long enough to search for. */
function openingOf(marker: string): string | undefined {
  const literal = NEEDLE_CHARACTERS.exec(marker)?.[0] ?? '';
  const certain = /[?*{]/.test(marker[literal.length] ?? '') ? literal.slice(0, -1) : literal;
  return certain.length >= 3 && !marker.includes('|') ? certain.toLowerCase() : undefined;
}

/** Texts of which every output with a marker holds one. Undefined where a user's marker could be any text. */
export function needlesFor(markers: string[]): string[] | undefined {
  const openings = markers.map(openingOf);
  return openings.every((opening) => opening !== undefined) ? [...MARKER_NEEDLES, ...openings] : undefined;
}

interface Search {
  stem: string;
  confirms(chunk: Buffer, at: number): boolean;
  /** The next place in the chunk. It is looked for again once it is passed. */
  next: number;
}

/** Whether a small text stands at a place, in either case. Like the skimmer, it takes a few other bytes for alike. */
function standsAt(chunk: Buffer, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++)
    if (((chunk[at + index] ?? 0) | 32) !== (text.charCodeAt(index) | 32)) return false;
  return true;
}

/** The value of a hexadecimal digit. */
const digitOf = (byte = 0) => (byte & 15) + (byte > 0x40 ? 9 : 0);

function searchFor(alike: string[]): Search {
  const [first = ''] = alike;
  const confirms = (chunk: Buffer, at: number) => alike.some((needle) => standsAt(chunk, at, needle));
  return { stem: alike.length === 1 ? first : first.slice(0, STEM), confirms, next: -1 };
}

/** A JSON escape can stand for a needle's character, or open a colour code in its middle. */
function searchForEscapes(needles: string[]): Search {
  const openings = [
    ...new Set(needles.flatMap((needle) => [...needle].map((_, length) => needle.slice(0, length)).slice(1))),
  ];
  const byLastByte = groupBy(openings, (opening) => opening.charCodeAt(opening.length - 1) | 32);
  const confirms = (chunk: Buffer, at: number) => {
    const code = 16 * digitOf(chunk[at + 4]) + digitOf(chunk[at + 5]);
    if (code !== COLOUR) return code >= 0x20 && code < 0x7f && !HARMLESS.includes(String.fromCharCode(code));
    const possible = byLastByte.get((chunk[at - 1] ?? 0) | 32);
    if (!possible || (chunk[at - 2] === BACKSLASH && chunk[at - 1] === SMALL_N)) return false;
    return possible.some((opening) => standsAt(chunk, at - opening.length, opening));
  };
  return { stem: ESCAPE, confirms, next: -1 };
}

const searchesFor = memoised((list) => {
  const needles = list.toLowerCase().split('\n');
  const byStem = groupBy(needles, (needle) => needle.slice(0, STEM));
  return [...[...byStem.values()].map(searchFor), searchForEscapes(needles)];
});

/** Tells which rows of a file may hold a needle. Needles that open alike share one pass over the bytes. */
export class NeedleSearch {
  private readonly searches: Search[];
  private chunk: Buffer | undefined;

  constructor(
    private readonly skimmer: Skimmer,
    needles: string[],
  ) {
    this.searches = searchesFor(needles.join('\n')).map((search) => ({ ...search }));
  }

  /** Rows are asked about in order, and their chunk is the one that the skimmer has loaded. */
  hits(chunk: Buffer, start: number, end: number): boolean {
    let hit = false;
    for (const search of this.searches) {
      if (chunk !== this.chunk || search.next < start) search.next = this.find(search, chunk, start);
      hit ||= search.next < end;
    }
    this.chunk = chunk;
    return hit;
  }

  private find({ stem, confirms }: Search, chunk: Buffer, from: number): number {
    for (let at = from; ; at++) {
      at = this.skimmer.find(stem, at, chunk.length);
      if (at === chunk.length || confirms(chunk, at)) return at;
    }
  }
}
