// Finds any of several needles in one pass. Four tables say which needles can have a byte's low half at each of
// their first four places, so one look-up for each place rules out nearly all of 16 bytes at once.
import { MAX_NEEDLE, NEEDLE_COUNT, NEEDLE_ROOM, NEEDLES, STEM, STEM_TABLES } from '../layout';
import { alikeFor, byte } from './bytes';
import { escapeMatters } from './escapes';

/** The bytes of `\u00`. */
const ESCAPE: u32 = 0x3030755c;

function standsAt(at: usize): bool {
  if (load<u32>(at) === ESCAPE) return inline.always(escapeMatters(at));
  for (let index: u32 = 0; index < load<u32>(NEEDLE_COUNT); index++) {
    const needle: usize = NEEDLES + index * NEEDLE_ROOM;
    if (inline.always(alikeFor(at, needle)) >= byte(needle + MAX_NEEDLE)) return true;
  }
  return false;
}

function table(place: i32): v128 {
  return v128.load(STEM_TABLES + 16 * place);
}

function lookUp(at: usize, table: v128, half: v128): v128 {
  return i8x16.swizzle(table, v128.and(v128.load(at), half));
}

function candidatesAt(at: usize, one: v128, two: v128, three: v128, four: v128, half: v128): v128 {
  const opening = v128.and(inline.always(lookUp(at, one, half)), inline.always(lookUp(at + 1, two, half)));
  return v128.and(
    opening,
    v128.and(inline.always(lookUp(at + 2, three, half)), inline.always(lookUp(at + 3, four, half))),
  );
}

/** The first place at which a needle stands in either case, or an escape may hide one, else `end`. */
export function find(start: usize, end: usize): usize {
  const one = table(0);
  const two = table(1);
  const three = table(2);
  const four = table(STEM - 1);
  const half = i8x16.splat(15);
  for (let at = start; at < end; at += 32) {
    const low = inline.always(candidatesAt(at, one, two, three, four, half));
    const high = inline.always(candidatesAt(at + 16, one, two, three, four, half));
    if (!v128.any_true(v128.or(low, high))) continue;
    const none = i8x16.splat(0);
    let hits = i8x16.bitmask(i8x16.ne(low, none)) | (i8x16.bitmask(i8x16.ne(high, none)) << 16);
    for (; hits !== 0; hits &= hits - 1) if (inline.always(standsAt(at + ctz(hits)))) return min(at + ctz(hits), end);
  }
  return end;
}
