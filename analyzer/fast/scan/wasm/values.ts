// Reads values out of the outline. Each is given as one number: its kind in the low bits, and above them what layout.ts says.
import {
  COUNT,
  DECODED,
  DECODED_END,
  KIND_BITS,
  KNOWN_TEXT,
  LIST,
  LITERAL,
  MAX_REMEMBERED,
  NEW_TEXT,
  OBJECT,
  REMEMBERED,
  SLOT_BITS,
  SLOT_BYTES,
  UNREAD,
} from '../layout';
import { areSame, byte, QUOTE } from './bytes';
import { decode } from './decode';
import { END, KEY, KEY_LENGTH, LAST, PREVIOUS, START } from './outline';

/** A count of more digits may not fit beside its kind. */
const MAX_DIGITS = 8;

export function startOf(entry: usize): usize {
  return load<u32>(entry, START);
}

export function endOf(entry: usize): usize {
  return load<u32>(entry, END);
}

export function lastIn(entry: usize): usize {
  return load<u32>(entry, LAST);
}

export function previous(entry: usize): usize {
  return load<u32>(entry, PREVIOUS);
}

function coded(kind: u32, rest: usize): u32 {
  return kind | ((<u32>rest) << KIND_BITS);
}

/** Types, names and folders come again on row after row, so a short string gets a slot, by a few of its bytes. */
function text(entry: usize): u32 {
  const start = startOf(entry) + 1;
  const length = endOf(entry) - 1 - start;
  const isShort = length <= <usize>MAX_REMEMBERED;
  const hash = (load<u32>(start + (length >> 1) - 2) + <u32>length) * 0x9e3779b1;
  const slot = isShort ? max<u32>(1, hash >>> (32 - SLOT_BITS)) : 0;
  const kept: usize = REMEMBERED + slot * SLOT_BYTES;
  // The closing quote is kept too, so that no string passes for a longer one.
  if (isShort && inline.always(areSame(start, kept, length + 1))) return coded(KNOWN_TEXT, slot);
  const end = decode(start, start + length, DECODED);
  if (end === 0) return coded(UNREAD, entry);
  store<u32>(DECODED_END, end);
  for (let at: usize = 0; isShort && at <= length; at += 16) v128.store(kept + at, v128.load(start + at));
  return coded(NEW_TEXT, slot);
}

export function value(entry: usize): u32 {
  const start = startOf(entry);
  const first = byte(start);
  if (first === QUOTE) return text(entry);
  if (first === 123) return coded(OBJECT, entry);
  if (first === 91) return coded(LIST, entry);
  // "false", "true" and "null".
  if (first > 91) return coded(LITERAL, first === 102 ? 1 : first === 116 ? 2 : 3);
  let count: u32 = 0;
  for (let at = start; at < endOf(entry); at++) {
    if (byte(at) - 48 > 9 || at - start === MAX_DIGITS) return coded(UNREAD, entry);
    count = 10 * count + byte(at) - 48;
  }
  return coded(COUNT, count);
}

/** The value of an object's member, whose name lies behind a byte that gives its length. As in `JSON.parse`, the last of that name counts. */
export function field(object: usize, name: usize): u32 {
  const length = byte(name);
  for (let entry = lastIn(object); entry !== 0; entry = previous(entry)) {
    if (load<u32>(entry, KEY_LENGTH) === length && inline.always(areSame(load<u32>(entry, KEY), name + 1, length)))
      return value(entry);
  }
  return coded(LITERAL, 0);
}
