// A JSON escape can stand for a needle's character, or open a colour code in its middle.
import { groupBy } from '../../text/lists.ts';

export const ESCAPE = String.raw`\u00`;
export const BACKSLASH = 0x5c;
const ESCAPE_LENGTH = ESCAPE.length + 2;
const [COLOUR, BRACKET, SMALL_M, SMALL_N] = [0x1b, 0x5b, 0x6d, 0x6e];
/** Some writers escape these as a matter of course, and no needle holds one. */
const HARMLESS = '"&\'+<=>`';

/** Like the skimmer, this makes a letter small, and takes a few other bytes for alike. */
const folded = (code = 0) => code | 32;

function standsAt(chunk: Buffer, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++)
    if (folded(chunk[at + index]) !== folded(text.charCodeAt(index))) return false;
  return true;
}

/** The value of a hexadecimal digit. */
const digitOf = (byte = 0) => (byte & 15) + (byte > 0x40 ? 9 : 0);
const isParameter = (byte = 0) => byte >= 0x30 && byte <= 0x3b;

/** The byte behind a plain colour code whose escape ends at `from`. Undefined where anything may follow. */
function byteBehind(chunk: Buffer, from: number): number | undefined {
  let at = from + 1;
  while (isParameter(chunk[at])) at++;
  if (chunk[from] !== BRACKET || chunk[at] !== SMALL_M) return undefined;
  const behind = chunk[at + 1];
  return behind === BACKSLASH && chunk[at + 2] !== SMALL_N ? undefined : behind;
}

/** Gives a test of whether the escape at a place may hide one of the needles. */
export function escapeTest(needles: string[]): (chunk: Buffer, at: number) => boolean {
  const openings = needles.flatMap((needle) => [...needle].map((_, last) => needle.slice(0, last + 1)).slice(1));
  // The code would stand before the last character of an opening.
  const byByteBefore = groupBy(new Set(openings), (opening) => folded(opening.charCodeAt(opening.length - 2)));
  return (chunk, at) => {
    const code = 16 * digitOf(chunk[at + 4]) + digitOf(chunk[at + 5]);
    if (code !== COLOUR) return code >= 0x20 && code < 0x7f && !HARMLESS.includes(String.fromCharCode(code));
    // In JSON that stands inside a string, the backslash is escaped itself.
    const start = chunk[at - 1] === BACKSLASH ? at - 1 : at;
    const possible = byByteBefore.get(folded(chunk[start - 1]));
    if (!possible || (chunk[start - 2] === BACKSLASH && chunk[start - 1] === SMALL_N)) return false;
    const behind = byteBehind(chunk, at + ESCAPE_LENGTH);
    return possible.some(
      (opening) =>
        (behind === undefined || folded(behind) === folded(opening.charCodeAt(opening.length - 1))) &&
        standsAt(chunk, start - opening.length + 1, opening.slice(0, -1)),
    );
  };
}
