// AssemblyScript, built to dist/skim.wasm. It looks at a row's bytes 16 at a time, before anything is decoded.
// The caller ends each row with a zero byte and leaves room to read 32 bytes past it.

const QUOTE: u32 = 34;
const BACKSLASH: u32 = 92;
const MAX_DEPTH = 200;

function byte(at: usize): u32 {
  return load<u8>(at);
}

function equalTo(bytes: v128, code: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>code));
}

/** The places among 16 bytes at which `letter` stands, in either case. */
function letterAt(at: usize, letter: u8): v128 {
  return i8x16.eq(v128.or(v128.load(at), i8x16.splat(32)), i8x16.splat(letter));
}

/** Whether the row may hold `next:` or a variant. An escape that could hide a letter or a colour code counts too. */
export function mayHoldMarker(start: usize, end: usize): bool {
  for (let at = start; at < end; at += 16) {
    const word = v128.and(letterAt(at, 110), letterAt(at + 2, 120));
    const escaped = v128.and(equalTo(v128.load(at), BACKSLASH), letterAt(at + 1, 117));
    for (let hits = i8x16.bitmask(v128.or(word, escaped)); hits !== 0; hits &= hits - 1) {
      const hit = at + ctz(hits);
      if (hit >= end) return false;
      if (byte(hit) === BACKSLASH ? load<u16>(hit + 2) === 0x3030 : isMarker(hit)) return true;
    }
  }
  return false;
}

function isMarker(at: usize): bool {
  // "next" and "step", read as little-endian words in lower case.
  if ((load<u32>(at) | 0x20202020) !== 0x7478656e) return false;
  const after = byte(at + 4);
  if (after === 32) return (load<u32>(at + 5) | 0x20202020) === 0x70657473;
  return after === 58 || ((after === 42 || after === 95) && byte(at + 5) === after);
}

/** Whether the row holds the text at `needle`, whose length is in the byte before it. */
export function holds(start: usize, end: usize, needle: usize): bool {
  const last = <usize>byte(needle - 1) - 1;
  const firstByte = v128.load8_splat(needle);
  const lastByte = v128.load8_splat(needle + last);
  for (let at = start; at + last < end; at += 16) {
    const both = v128.and(i8x16.eq(v128.load(at), firstByte), i8x16.eq(v128.load(at + last), lastByte));
    for (let hits = i8x16.bitmask(both); hits !== 0; hits &= hits - 1) {
      if (at + ctz(hits) + last < end && memory.compare(at + ctz(hits), needle, last) === 0) return true;
    }
  }
  return false;
}

// Each `after...` function gives the place just past what it names, or 0 where the JSON is not valid.

function afterString(quote: usize): usize {
  let at = quote + 1;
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

/**
 * The keys to leave out, or 0 for none. First come 32 words, one for each first letter, with a bit for each length
 * that occurs. Then each key behind its length, up to a length of 0.
 */
let blanks: usize = 0;
/** The row is shortened in place: bytes before `copied` are done, and their remains end at `kept`. */
let copied: usize = 0;
let kept: usize = 0;

function isBlanked(key: usize, length: usize): bool {
  if (blanks === 0 || (load<u32>(blanks + ((byte(key) & 31) << 2)) & (1 << (<u32>length))) === 0) return false;
  for (let at = blanks + 128; byte(at) !== 0; at += byte(at) + 1) {
    if (<usize>byte(at) === length && memory.compare(at + 1, key, length) === 0) return true;
  }
  return false;
}

function keepUpTo(at: usize): void {
  if (kept !== copied) memory.copy(kept, copied, at - copied);
  kept += at - copied;
}

function afterMember(key: usize, depth: i32): usize {
  if (byte(key) !== QUOTE) return 0;
  const keyEnd = afterString(key);
  if (keyEnd === 0) return 0;
  const colon = afterSpace(keyEnd);
  if (byte(colon) !== 58) return 0;
  const value = afterSpace(colon + 1);
  if (!isBlanked(key + 1, keyEnd - key - 2)) return afterValue(value, depth);
  const list = blanks;
  blanks = 0;
  const end = afterValue(value, depth);
  blanks = list;
  if (end === 0) return 0;
  // The last member has no comma to go with it, so it stays, with the value 0.
  const isLast = byte(end) !== 44;
  keepUpTo(isLast ? value : key);
  if (isLast) store<u8>(kept++, 48);
  copied = isLast ? end : end + 1;
  return end;
}

function afterValue(start: usize, depth: i32): usize {
  const first = byte(start);
  if (first === QUOTE) return afterString(start);
  if (first !== 123 && first !== 91) {
    // "true", "null" and "alse".
    if (load<u32>(start) === 0x65757274 || load<u32>(start) === 0x6c6c756e) return start + 4;
    return first === 102 && load<u32>(start + 1) === 0x65736c61 ? start + 5 : afterNumber(start);
  }
  // Each closing bracket comes two after its opening one.
  let at = afterSpace(start + 1);
  if (byte(at) === first + 2) return at + 1;
  while (depth < MAX_DEPTH) {
    at = first === 123 ? afterMember(at, depth + 1) : afterValue(at, depth + 1);
    if (at === 0) return 0;
    at = afterSpace(at);
    if (byte(at) !== 44) return byte(at) === first + 2 ? at + 1 : 0;
    at = afterSpace(at + 1);
  }
  return 0;
}

/** Checks that the row is one JSON object, and takes out the values of `keys`. Gives its new end, or 0. */
export function slim(start: usize, end: usize, keys: usize): usize {
  blanks = keys;
  copied = start;
  kept = start;
  const after = byte(start) === 123 ? afterValue(start, 0) : 0;
  if (after === 0 || afterSpace(after) !== end) return 0;
  keepUpTo(end);
  return kept;
}
