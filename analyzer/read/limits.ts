const MB = 1024 * 1024;

/** Each is far above real use. The manual says what happens past it. */
export const LIMITS = {
  /** A longer row is streamed through the tokenizer and not held whole. */
  heldRowBytes: 8 * MB,
  /** What is kept of each end of one string in a streamed record. */
  stringEnds: MB,
  /** What a streamed record may hold after its strings are shortened. */
  recordCharacters: 64 * MB,
  nesting: 1000,
  /** A compressed file may grow to the larger of this and `expansion` times its size. */
  decompressedBytes: 256 * MB,
  expansion: 200,
  zstdWindowBytes: 128 * MB,
  lineLength: 4000,
  listItems: 50,
  linesPerOutput: 200,
  /** Calls of one reply that are looked at on each side of a showing. */
  parallelCalls: 100,
  problemsPerFile: 20,
  damagedRows: 100_000,
} as const;
