// Checks that a row is JSON, and writes its outline: an entry for each value, which says where that value lies.
import { OUTLINE, OUTLINE_END, WHOLE_ROWS } from '../layout';
import { BACKSLASH, byte, equalTo, QUOTE } from './bytes';

// The fields of an entry. All but the length are places in memory.
/** The inside of its key. A list's item has none. */
export const KEY = 0;
export const KEY_LENGTH = 4;
/** The value's first byte, and the one past its last. */
export const START = 8;
export const END = 12;
/** The entry of the member before it, or 0. */
export const PREVIOUS = 16;
/** Of an object or list: the entry of its last member, or 0. */
export const LAST = 20;
const ENTRY_BYTES = 24;
const MAX_DEPTH = 200;

// Each `after...` function gives the place just past what it names, or 0 where the JSON is not valid.

/** The place of the next quote, backslash or control character. */
function afterPlainBytes(start: usize): usize {
  let at = start;
  while (true) {
    const bytes = v128.load(at);
    const special = v128.or(equalTo(bytes, BACKSLASH), i8x16.lt_u(bytes, i8x16.splat(32)));
    const hits = i8x16.bitmask(v128.or(special, equalTo(bytes, QUOTE)));
    if (hits !== 0) return at + ctz(hits);
    at += 16;
  }
}

function afterString(quote: usize): usize {
  // Most strings are ids, names and images, which have no escape.
  const at = inline.always(afterPlainBytes(quote + 1));
  return byte(at) === QUOTE ? at + 1 : afterRestOfString(at);
}

/** A key with an escape cannot be told by its bytes, so it gives 0 as well. */
function afterKey(quote: usize): usize {
  const at = inline.always(afterPlainBytes(quote + 1));
  return byte(at) === QUOTE ? at + 1 : 0;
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

function afterScalar(start: usize): usize {
  // "true", "null" and "alse".
  if (load<u32>(start) === 0x65757274 || load<u32>(start) === 0x6c6c756e) return start + 4;
  return byte(start) === 102 && load<u32>(start + 1) === 0x65736c61 ? start + 5 : afterNumber(start);
}

/** The next entry that is not in use. */
let free: usize = 0;

/** Also writes an entry for each member of the object or list at `start`, whose own entry is `parent`. */
function afterMembers(start: usize, parent: usize, depth: i32): usize {
  const isObject = byte(start) === 123;
  // Each closing bracket comes two after its opening one.
  const closing = byte(start) + 2;
  let at = inline.always(afterSpace(start + 1));
  let previous: usize = 0;
  store<u32>(parent, 0, LAST);
  if (byte(at) === closing) return at + 1;
  while (depth < MAX_DEPTH && free < <usize>OUTLINE_END) {
    const entry = free;
    free += ENTRY_BYTES;
    if (isObject) {
      const keyEnd = byte(at) === QUOTE ? inline.always(afterKey(at)) : 0;
      store<u32>(entry, at + 1, KEY);
      store<u32>(entry, keyEnd - at - 2, KEY_LENGTH);
      at = inline.always(afterColon(keyEnd));
      if (at === 0) return 0;
    }
    store<u32>(entry, at, START);
    store<u32>(entry, previous, PREVIOUS);
    previous = entry;
    const first = byte(at);
    if (first === QUOTE) at = inline.always(afterString(at));
    else at = (first | 32) === 123 ? afterMembers(at, entry, depth + 1) : inline.always(afterScalar(at));
    if (at === 0) return 0;
    store<u32>(entry, at, END);
    at = inline.always(afterSpace(at));
    if (byte(at) !== 44) {
      store<u32>(parent, entry, LAST);
      return byte(at) === closing ? at + 1 : 0;
    }
    at = inline.always(afterSpace(at + 1));
  }
  return 0;
}

/** The newline that ends a row of one JSON object, or 0. Its outline lies from `OUTLINE` on, and the first entry is the row's own. */
export function outline(start: usize): usize {
  free = OUTLINE + ENTRY_BYTES;
  const after = byte(start) === 123 ? afterMembers(start, OUTLINE, 0) : 0;
  store<u32>(OUTLINE, start, START);
  store<u32>(OUTLINE, after, END);
  const end: usize = after === 0 ? 0 : afterSpace(after);
  return byte(end) === 10 ? end : 0;
}

/** The place past the rows that are each one JSON object of at most `longest` bytes, and end before `limit`. */
export function afterWholeRows(start: usize, limit: usize, longest: usize): usize {
  let at = start;
  let rows = 0;
  for (; at < limit; rows++) {
    const end = outline(at);
    if (end === 0 || end >= limit || end - at > longest) break;
    at = end + 1;
  }
  store<u32>(WHOLE_ROWS, rows);
  return at;
}
