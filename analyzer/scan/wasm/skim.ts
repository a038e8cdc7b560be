// AssemblyScript, built to dist/skim.wasm. It looks at bytes 16 at a time, before anything is decoded.
// Each row ends at a newline or a zero byte. The caller leaves room to read and write 64 bytes past any end.

const QUOTE: u32 = 34;
const BACKSLASH: u32 = 92;
const MAX_DEPTH = 200;

function byte(at: usize): u32 {
  return load<u8>(at);
}

function equalTo(bytes: v128, code: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>code));
}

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

// Each `after...` function gives the place just past what it names, or 0 where the JSON is not valid.

function afterString(quote: usize): usize {
  // Most strings are keys and ids, which are short and have no escape.
  const bytes = v128.load(quote + 1);
  const special = v128.or(equalTo(bytes, BACKSLASH), i8x16.lt_u(bytes, i8x16.splat(32)));
  const at = quote + 1 + ctz(i8x16.bitmask(v128.or(special, equalTo(bytes, QUOTE))) | 0x10000);
  return byte(at) === QUOTE ? at + 1 : afterRestOfString(at);
}

function afterRestOfString(start: usize): usize {
  let at = start;
  let escaped = 0;
  while (true) {
    const bytes = v128.load(at);
    const following = v128.load(at + 1);
    const backslashes = equalTo(bytes, BACKSLASH);
    // The common escapes, of a quote, a newline and a tab, are passed over without a branch.
    const common = v128.or(equalTo(following, QUOTE), v128.or(equalTo(following, 110), equalTo(following, 116)));
    const unusual = v128.or(v128.andnot(backslashes, common), i8x16.lt_u(bytes, i8x16.splat(32)));
    escaped |= i8x16.bitmask(backslashes) << 1;
    const hits = i8x16.bitmask(v128.or(unusual, equalTo(bytes, QUOTE))) & ~escaped;
    if (hits === 0) {
      at += 16;
      escaped >>= 16;
      continue;
    }
    at += ctz(hits);
    if (byte(at) !== BACKSLASH) return byte(at) === QUOTE ? at + 1 : 0;
    if (!isRareEscape(at + 1)) return 0;
    at += 2;
    escaped = 0;
  }
}

/** A backslash, a slash, r, b, f, or u with four digits. */
function isRareEscape(at: usize): bool {
  const kind = byte(at);
  if (kind === 117) return isHex(at + 1) && isHex(at + 2) && isHex(at + 3) && isHex(at + 4);
  return kind === BACKSLASH || kind === 47 || kind === 114 || kind === 98 || kind === 102;
}

function isHex(at: usize): bool {
  return byte(at) - 48 < 10 || (byte(at) | 32) - 97 < 6;
}

function afterDigits(start: usize): usize {
  let at = start;
  while (byte(at) - 48 < 10) at++;
  return at === start ? 0 : at;
}

function afterNumber(start: usize): usize {
  let at = byte(start) === 45 ? start + 1 : start;
  at = byte(at) === 48 ? at + 1 : afterDigits(at);
  if (at !== 0 && byte(at) === 46) at = afterDigits(at + 1);
  if (at !== 0 && (byte(at) | 32) === 101)
    at = afterDigits(byte(at + 1) === 43 || byte(at + 1) === 45 ? at + 2 : at + 1);
  return at;
}

function afterSpace(start: usize): usize {
  let at = start;
  while (byte(at) <= 32 && (byte(at) === 32 || byte(at) === 13 || byte(at) === 9)) at++;
  return at;
}

/** From the end of a key to the start of its value. */
function afterColon(keyEnd: usize): usize {
  if (keyEnd === 0) return 0;
  const colon = inline.always(afterSpace(keyEnd));
  return byte(colon) === 58 ? inline.always(afterSpace(colon + 1)) : 0;
}

function afterValue(start: usize, depth: i32): usize {
  const first = byte(start);
  if (first === QUOTE) return inline.always(afterString(start));
  if (first !== 123 && first !== 91) {
    // "true", "null" and "alse".
    if (load<u32>(start) === 0x65757274 || load<u32>(start) === 0x6c6c756e) return start + 4;
    return first === 102 && load<u32>(start + 1) === 0x65736c61 ? start + 5 : afterNumber(start);
  }
  // Each closing bracket comes two after its opening one.
  let at = inline.always(afterSpace(start + 1));
  if (byte(at) === first + 2) return at + 1;
  while (depth < MAX_DEPTH) {
    if (first === 123) at = byte(at) === QUOTE ? inline.always(afterColon(inline.always(afterString(at)))) : 0;
    if (at !== 0) at = byte(at) === QUOTE ? inline.always(afterString(at)) : afterValue(at, depth + 1);
    if (at === 0) return 0;
    at = inline.always(afterSpace(at));
    if (byte(at) !== 44) return byte(at) === first + 2 ? at + 1 : 0;
    at = inline.always(afterSpace(at + 1));
  }
  return 0;
}

/** Whether the row is one JSON object. */
export function isObject(start: usize, end: usize): bool {
  const after = byte(start) === 123 ? afterValue(start, 0) : 0;
  return after !== 0 && afterSpace(after) === end;
}

function hexDigit(value: u32): u32 {
  return value < 10 ? 48 + value : 87 + value;
}

function afterEscape(target: usize, unit: u32): usize {
  store<u16>(target, 0x755c);
  for (let digit: u32 = 0; digit < 4; digit++) store<u8>(target + 2 + digit, hexDigit((unit >> (12 - 4 * digit)) & 15));
  return target + 6;
}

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

/**
 * Copies a row to `target` with each character beyond ASCII as a JSON escape, in at most three times the room.
 * Gives the end of the copy, or 0 where an escape would change what the row means.
 */
export function toAscii(start: usize, end: usize, target: usize): usize {
  let at = start;
  let written = target;
  while (true) {
    const bytes = v128.load(at);
    v128.store(written, bytes);
    const plain = <usize>ctz(i8x16.bitmask(bytes) | 0x10000);
    if (at + plain >= end) return written + end - at;
    at += plain;
    written += plain;
    if (plain === 16) continue;
    const length = clz(~(byte(at) << 24));
    const code = characterAt(at, length);
    if (code === 0 || byte(at - 1) === BACKSLASH) return 0;
    if (code > 0xffff) written = afterEscape(written, 0xd7c0 + (code >> 10));
    written = afterEscape(written, code > 0xffff ? 0xdc00 | (code & 0x3ff) : code);
    at += length;
  }
}
