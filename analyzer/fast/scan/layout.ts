// What the kernel in wasm/ and the code that calls it agree on. Both are built from this file.

/** What is read of a file at a time. A chunk that was decompressed or pieced together may be longer. */
export const CHUNK_BYTES = 1 << 20;
export const MAX_CHUNK = 1 << 21;
/** Only this many bytes of a needle are looked for. The byte behind them gives their number. */
export const MAX_NEEDLE = 16;
export const NEEDLE_ROOM = MAX_NEEDLE + 1;
export const MAX_NEEDLES = 200;
/** How many of a needle's first bytes have a table. */
export const STEM = 4;
/** The kernel reads and writes up to this far past any end. */
export const SLACK = 64;

/** A string of at most this many bytes is remembered in a slot. */
export const MAX_REMEMBERED = 111;
export const SLOT_BYTES = MAX_REMEMBERED + 1;
export const SLOT_BITS = 9;

// Where things lie in the kernel's memory.
export const STEM_TABLES = 1024;
export const NEEDLE_COUNT = STEM_TABLES + 16 * STEM;
export const NEEDLES = NEEDLE_COUNT + 4;
/** The names of the fields that have been asked for. */
export const NAMES = NEEDLES + MAX_NEEDLES * NEEDLE_ROOM;
export const REMEMBERED = NAMES + (1 << 14);
/** A chunk is read straight into the first of these, or else copied into the second. */
export const READ = REMEMBERED + (SLOT_BYTES << SLOT_BITS) + SLACK;
export const COPY = READ + CHUNK_BYTES + SLACK;
export const OUTLINE = COPY + MAX_CHUNK + SLACK;
export const OUTLINE_END = OUTLINE + (1 << 20);
/** Holds the place at which the string that was last decoded ends. */
export const DECODED_END = OUTLINE_END + SLACK;
/** Holds the number of rows that `afterWholeRows` last passed. */
export const WHOLE_ROWS = DECODED_END + 4;
export const DECODED = DECODED_END + SLACK;
export const MEMORY_BYTES = DECODED + 2 * MAX_CHUNK + SLACK;

// The kinds of value, and what the kernel gives beside each.
export const KIND_BITS = 3;
/** 0 for no value, 1 for false, 2 for true and 3 for null. */
export const LITERAL = 0;
/** The number itself. */
export const COUNT = 1;
/** The slot that remembers it. */
export const KNOWN_TEXT = 2;
/** The slot that remembers it from now on, or 0 for a long one. It has been decoded. */
export const NEW_TEXT = 3;
/** These three come with their entry in the outline. */
export const OBJECT = 4;
export const LIST = 5;
/** Any other number, or a string that is not valid UTF-8. */
export const UNREAD = 6;
