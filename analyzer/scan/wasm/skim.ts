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

/** The places among 16 bytes at which `letter` stands, in either case. */
function letterAt(at: usize, letter: u8): v128 {
  return i8x16.eq(v128.or(v128.load(at), i8x16.splat(32)), i8x16.splat(letter));
}

/** The place of the first `next:` or variant, or of an escape that could hide a letter or a colour code. Else `end`. */
export function findMarker(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const word = v128.and(letterAt(at, 110), letterAt(at + 2, 120));
    const escaped = v128.and(equalTo(v128.load(at), BACKSLASH), letterAt(at + 1, 117));
    for (let hits = i8x16.bitmask(v128.or(word, escaped)); hits !== 0; hits &= hits - 1) {
      const hit = at + ctz(hits);
      if (byte(hit) === BACKSLASH ? load<u16>(hit + 2) === 0x3030 : inline.always(isMarker(hit))) return min(hit, end);
    }
  }
  return end;
}

function isMarker(start: usize): bool {
  // "next" and "step", read as little-endian words in lower case.
  if ((load<u32>(start) | 0x20202020) !== 0x7478656e) return false;
  let at = start + 4;
  if (byte(at) === 32 && (load<u32>(at + 1) | 0x20202020) === 0x70657473) at += (byte(at + 5) | 32) === 115 ? 6 : 5;
  if ((byte(at) === 42 || byte(at) === 95) && byte(at + 1) === byte(at)) at += 2;
  return byte(at) === 58;
}

/** The place of the first `length` bytes like those at `needle`, else `end`. */
export function find(start: usize, end: usize, needle: usize, length: usize): usize {
  const last = length - 1;
  const firstByte = v128.load8_splat(needle);
  const lastByte = v128.load8_splat(needle + last);
  for (let at = start; at + last < end; at += 16) {
    const both = v128.and(i8x16.eq(v128.load(at), firstByte), i8x16.eq(v128.load(at + last), lastByte));
    for (let hits = i8x16.bitmask(both); hits !== 0; hits &= hits - 1) {
      const hit = at + ctz(hits);
      if (hit + last < end && isSame(hit, needle, last)) return hit;
    }
  }
  return end;
}

function isSame(one: usize, other: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(one + at), v128.load(other + at)));
    if (differing !== 0) return at + ctz(differing) >= length;
  }
  return true;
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

// A shape says what to keep of a value. It is 0 for nothing, 1 for all, 2 for its presence, or the address of a list.
// Each entry has 32 bytes: a key's length, the key, and in the last four its shape.
// The list ends with a length of 0 and the shape of other keys.
const NOTHING: usize = 0;
const PRESENCE: usize = 2;

let written: usize = 0;

function write(start: usize, end: usize): void {
  for (let at: usize = 0; start + at < end; at += 16) v128.store(written + at, v128.load(start + at));
  written += end - start;
}

function shapeOfKey(list: usize, key: usize, length: usize): usize {
  let entry = list;
  while (byte(entry) !== 0 && !(<usize>byte(entry) === length && isSame(entry + 1, key, length))) entry += 32;
  return load<u32>(entry + 28);
}

function afterKeptMember(key: usize, list: usize, depth: i32): usize {
  const keyEnd = byte(key) === QUOTE ? inline.always(afterString(key)) : 0;
  const value = inline.always(afterColon(keyEnd));
  if (value === 0) return 0;
  const shape = inline.always(shapeOfKey(list, key + 1, keyEnd - key - 2));
  if (shape === NOTHING) return afterValue(value, depth);
  inline.always(write(key, keyEnd));
  store<u8>(written++, 58);
  return afterKept(value, shape, depth);
}

/** Writes what `shape` keeps of a value, and a comma. The items of an array each get the array's shape. */
function afterKept(start: usize, shape: usize, depth: i32): usize {
  const first = byte(start);
  let at: usize = 0;
  if (shape <= PRESENCE || (first !== 123 && first !== 91)) {
    at = afterValue(start, depth);
    if (at === 0) return 0;
    if (shape === PRESENCE) store<u8>(written++, 48);
    else inline.always(write(start, at));
  } else {
    store<u8>(written++, first);
    at = afterSpace(start + 1);
    for (let more = byte(at) !== first + 2; more; ) {
      if (depth >= MAX_DEPTH) return 0;
      at = first === 123 ? afterKeptMember(at, shape, depth + 1) : afterKept(at, shape, depth + 1);
      if (at === 0) return 0;
      at = inline.always(afterSpace(at));
      more = byte(at) === 44;
      if (more) at = inline.always(afterSpace(at + 1));
    }
    if (byte(at++) !== first + 2) return 0;
    if (byte(written - 1) === 44) written--;
    store<u8>(written++, first + 2);
  }
  store<u8>(written++, 44);
  return at;
}

/** Writes to `target` what `shape` keeps of the row. Gives the end of that, or 0 when the row is not one JSON object. */
export function project(start: usize, end: usize, shape: usize, target: usize): usize {
  written = target;
  const after = byte(start) === 123 ? afterKept(start, shape, 0) : 0;
  return after !== 0 && afterSpace(after) === end ? written - 1 : 0;
}
