import { memoised } from '../../../lib/text/lists.ts';
import { FORMATS } from '../../../vendors/registry.ts';
import { FIELD_NEEDLES, MARKER_NEEDLES, openingOf } from '../../lines/marker.ts';
import { MAX_NEEDLE, MAX_NEEDLES, NEEDLE_COUNT, NEEDLE_ROOM, NEEDLES, STEM, STEM_TABLES } from './layout.ts';
import type { Skimmer } from './skimmer.ts';

/** The texts by which a row of some format points to a side file. */
export const POINTERS = [...new Set(Object.values(FORMATS).flatMap(({ scan }) => scan?.pointer ?? []))];
/** The kernel stops at this too, and tells by itself whether it may hide a needle. */
const ESCAPE = String.raw`\u00`;

/** Texts of which every output with a marker holds one. Undefined where a user's marker could be any text. */
export function needlesFor(markers: string[]): string[] | undefined {
  const openings = markers.map(openingOf);
  const usual = [...MARKER_NEEDLES, ...FIELD_NEEDLES];
  const fit = usual.length + markers.length + POINTERS.length <= MAX_NEEDLES;
  return fit && openings.every((opening) => opening !== undefined) ? [...usual, ...openings] : undefined;
}

/** The needles and their tables, as wasm/find.ts reads them. Those that open alike share a bit of the tables. */
function packed(needles: string[]): Buffer {
  const bytes = Buffer.alloc(NEEDLES - STEM_TABLES + needles.length * NEEDLE_ROOM);
  bytes.writeUInt32LE(needles.length, NEEDLE_COUNT - STEM_TABLES);
  for (const [index, needle] of needles.entries()) {
    const at = NEEDLES - STEM_TABLES + index * NEEDLE_ROOM;
    bytes[at + MAX_NEEDLE] = bytes.write(needle, at, MAX_NEEDLE, 'latin1');
  }
  for (const [index, stem] of [...new Set([...needles, ESCAPE].map((needle) => needle.slice(0, STEM)))].entries()) {
    for (let at = 0; at < 16 * STEM; at++) {
      const fits = at >> 4 >= stem.length || (stem.charCodeAt(at >> 4) & 15) === (at & 15);
      if (fits) bytes[at] = (bytes[at] ?? 0) | (1 << (index % 8));
    }
  }
  return bytes;
}

const packedFor = memoised((list) => packed(list.toLowerCase().split('\n')));

/** Tells which rows of a file may hold a needle. Each method is about the chunk that the skimmer has loaded. */
export class NeedleSearch {
  private readonly needles: Buffer;
  private chunk: Buffer | undefined;
  private next = 0;

  constructor(
    private readonly skimmer: Skimmer,
    needles: string[],
  ) {
    this.needles = packedFor(needles.join('\n'));
  }

  /** The next place of a needle, or else the chunk's end. Places are asked about in order. */
  nextIn(chunk: Buffer, from: number): number {
    if (chunk !== this.chunk || this.next < from) this.next = this.skimmer.find(this.needles, from, chunk.length);
    this.chunk = chunk;
    return this.next;
  }

  isIn(start: number, end: number): boolean {
    return this.skimmer.find(this.needles, start, end) < end;
  }
}
