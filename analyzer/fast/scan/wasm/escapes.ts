// A JSON escape can stand for a needle's character, or open a colour code in its middle.
import { MAX_NEEDLE, NEEDLE_COUNT, NEEDLE_ROOM, NEEDLES } from '../layout';
import { alikeFor, BACKSLASH, byte, equalTo, folded, hexDigit } from './bytes';

const ESCAPE_LENGTH = 6;
const COLOUR: u32 = 27;
const SMALL_N: u32 = 110;

/** Some writers escape `"&'+<=>` and the backtick as a matter of course, and none is among the bytes that are looked for. */
function isHarmless(code: u32): bool {
  return code === 34 || code - 38 < 2 || code === 43 || code - 60 < 3 || code === 96;
}

/** The byte behind a plain colour code, such as `[1;32m`, that starts at `from`. It is 0 where anything may follow. */
function byteBehind(from: usize): u32 {
  let at = from + 1;
  while (byte(at) - 48 < 12) at++;
  if (byte(from) !== 91 || byte(at) !== 109) return 0;
  return byte(at + 1) === BACKSLASH && byte(at + 2) !== SMALL_N ? 0 : byte(at + 1);
}

/** Whether the opening of a needle ends at `start`, and that needle goes on with `behind`. */
function partsNeedle(start: usize, behind: u32): bool {
  for (let index: u32 = 0; index < load<u32>(NEEDLE_COUNT); index++) {
    const needle: usize = NEEDLES + index * NEEDLE_ROOM;
    // A bit for each byte of the needle with which such an opening may end.
    let ends = i8x16.bitmask(equalTo(folded(needle), byte(start - 1) | 32));
    if (behind !== 0) ends &= i8x16.bitmask(equalTo(folded(needle + 1), behind | 32));
    for (ends &= (1 << (byte(needle + MAX_NEEDLE) - 1)) - 1; ends !== 0; ends &= ends - 1) {
      const length = <u32>ctz(ends) + 1;
      if (alikeFor(start - length, needle) >= length) return true;
    }
  }
  return false;
}

/** Whether the `\u00` at a place may hide one of the needles. */
export function escapeMatters(at: usize): bool {
  const code: u32 = 16 * hexDigit(at + 4) + hexDigit(at + 5);
  if (code !== COLOUR) return code - 32 < 95 && !isHarmless(code);
  // In JSON that stands inside a string, the backslash is escaped itself.
  const start = byte(at - 1) === BACKSLASH ? at - 1 : at;
  const opensRow = byte(start - 2) === BACKSLASH && byte(start - 1) === SMALL_N;
  return !opensRow && byte(start - 1) < 128 && partsNeedle(start, byteBehind(at + ESCAPE_LENGTH));
}
