export const QUOTE: u32 = 34;
export const BACKSLASH: u32 = 92;

export function byte(at: usize): u32 {
  return load<u8>(at);
}

export function equalTo(bytes: v128, code: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>code));
}

export function areSame(one: usize, other: usize, length: usize): bool {
  let at: usize = 0;
  while (true) {
    const same = <usize>ctz(i8x16.bitmask(i8x16.ne(v128.load(one + at), v128.load(other + at))) | 0x10000);
    at += same;
    if (at >= length || same < 16) return at >= length;
  }
}

export function hexDigit(at: usize): u32 {
  return (byte(at) & 15) + (byte(at) > 64 ? 9 : 0);
}

/** Setting this bit makes a letter small. It also makes a few other bytes alike, so a find is only a candidate. */
export function folded(at: usize): v128 {
  return v128.or(v128.load(at), i8x16.splat(32));
}

/** For how many bytes, up to 16, two places are alike but for their case. */
export function alikeFor(one: usize, other: usize): u32 {
  return ctz(i8x16.bitmask(i8x16.ne(folded(one), folded(other))) | 0x10000);
}
