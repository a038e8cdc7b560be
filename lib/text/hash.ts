const ENDS = 32;

/** Mixes a text into a 30-bit hash. Of a long text it takes the length and both ends. */
export function mix(seed: number, text: string, factor: number, ends = ENDS): number {
  let state = Math.imul(seed ^ text.length, factor);
  for (let at = 0; at < text.length; at++) {
    if (at === ends && text.length > 2 * ends) at = text.length - ends;
    state = Math.imul(state ^ text.charCodeAt(at), factor) ^ (state >>> 15);
  }
  return state & 0x3fffffff;
}

/** A 53-bit hash, so that the keys of all showings fit in memory as numbers. */
export const hash = (text: string): number =>
  mix(1, text, 0x01000193, text.length) * 2 ** 23 + (mix(2, text, 0x5bd1e995, text.length) >>> 7);
