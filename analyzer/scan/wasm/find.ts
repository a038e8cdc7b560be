import { byte } from './bytes';

/** Setting this bit makes a letter small. It also makes a few other bytes alike, so a find is only a candidate. */
function folded(at: usize): v128 {
  return v128.or(v128.load(at), i8x16.splat(32));
}

/** Which of 16 places have a needle's first, middle and last byte. */
function likely(at: usize, middle: usize, last: usize, one: v128, two: v128, three: v128, small: v128): v128 {
  const first = i8x16.eq(v128.or(v128.load(at), small), one);
  const second = i8x16.eq(v128.or(v128.load(at + middle), small), two);
  return v128.and(v128.and(first, second), i8x16.eq(v128.or(v128.load(at + last), small), three));
}

/** The first place of the `length` bytes at `needle`, in either case, else `end`. A needle has at most 16 bytes. */
export function find(start: usize, end: usize, needle: usize, length: usize): usize {
  const last = length - 1;
  const wanted = folded(needle);
  const middle = length >> 1;
  const firstByte = i8x16.splat(<i8>(byte(needle) | 32));
  const middleByte = i8x16.splat(<i8>(byte(needle + middle) | 32));
  const lastByte = i8x16.splat(<i8>(byte(needle + last) | 32));
  const small = i8x16.splat(32);
  for (let at = start; at + last < end; at += 32) {
    const low = inline.always(likely(at, middle, last, firstByte, middleByte, lastByte, small));
    const high = inline.always(likely(at + 16, middle, last, firstByte, middleByte, lastByte, small));
    if (!v128.any_true(v128.or(low, high))) continue;
    for (let hits = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16); hits !== 0; hits &= hits - 1) {
      const hit = at + ctz(hits);
      const alike = ctz(i8x16.bitmask(i8x16.ne(folded(hit), wanted)) | 0x10000);
      if (<usize>alike >= length && hit + last < end) return hit;
    }
  }
  return end;
}
