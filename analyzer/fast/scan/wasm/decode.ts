import { BACKSLASH, byte, equalTo, hexDigit } from './bytes';

/** The character whose `length` bytes start at `at`, or 0 where they are not valid UTF-8. */
function characterAt(at: usize, length: u32): u32 {
  if (length < 2 || length > 4) return 0;
  let code = byte(at) & (0x7f >> length);
  for (let next: u32 = 1; next < length; next++) {
    if ((byte(at + next) & 0xc0) !== 0x80) return 0;
    code = (code << 6) | (byte(at + next) & 63);
  }
  const least: u32 = length === 2 ? 0x80 : length === 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10ffff || (code & 0x1ff800) === 0xd800 ? 0 : code;
}

function unitAfter(backslash: usize): u32 {
  const kind = byte(backslash + 1);
  if (kind === 110) return 10;
  if (kind < 98) return kind;
  if (kind !== 117) return kind === 116 ? 9 : kind === 114 ? 13 : kind === 98 ? 8 : 12;
  let unit: u32 = 0;
  for (let at = backslash + 2; at < backslash + 6; at++) unit = (unit << 4) | hexDigit(at);
  return unit;
}

/** Writes the inside of a valid JSON string to `target` as UTF-16. Gives its end, or 0 where it is not valid UTF-8. */
export function decode(start: usize, end: usize, target: usize): usize {
  let at = start;
  let written = target;
  while (true) {
    const bytes = v128.load(at);
    v128.store(written, i16x8.extend_low_i8x16_u(bytes));
    v128.store(written, i16x8.extend_high_i8x16_u(bytes), 16);
    const plain = <usize>ctz(i8x16.bitmask(v128.or(bytes, equalTo(bytes, BACKSLASH))) | 0x10000);
    if (at + plain >= end) return written + 2 * (end - at);
    at += plain;
    written += 2 * plain;
    if (plain === 16) continue;
    if (byte(at) === BACKSLASH) {
      store<u16>(written, inline.always(unitAfter(at)));
      at += byte(at + 1) === 117 ? 6 : 2;
      written += 2;
      continue;
    }
    const length = clz(~(byte(at) << 24));
    const code = inline.always(characterAt(at, length));
    if (code === 0) return 0;
    // Beyond 16 bits, a character is a pair of surrogates.
    store<u32>(written, code > 0xffff ? (0xd7c0 + (code >> 10)) | ((0xdc00 | (code & 0x3ff)) << 16) : code);
    at += length;
    written += code > 0xffff ? 4 : 2;
  }
}
