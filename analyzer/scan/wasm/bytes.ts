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
