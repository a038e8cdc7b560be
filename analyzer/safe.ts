// Transcript text as results hold it: printable, with its credentials masked, and cut to a length.
import { lately } from '../lib/text/lately.ts';
import { mask } from '../lib/text/mask.ts';
import { clip, oneLine, printable } from '../lib/text/printable.ts';

const cleaned = lately((text) => mask(printable(text.slice(0, 20_000))));

/** Masked before it is cut, so that no part of a credential survives. */
export const safe = (text: string, limit = 2000): string => clip(cleaned(text), limit);

export const safeRow = (text: string, limit = 200): string => oneLine(safe(text, limit));

/** What is kept of a text's start when its middle is cut. */
const START = 60;

/** As `safe`, but where `part` would be cut off, the middle is cut in its place. */
export function safeAround(text: string, part: string | undefined, limit: number): string {
  if (!part || text.length <= limit) return safe(text, limit);
  const [whole, wanted] = [cleaned(text), cleaned(part)];
  const at = whole.lastIndexOf(wanted);
  if (at <= START || at + wanted.length < limit) return clip(whole, limit);
  // A report that is shared drops all that follows the opening of a here-document, so that has to stay.
  const opening = /<<\S{0,20}(?: \S{1,20})?/.exec(whole.slice(0, at));
  const kept = opening && opening.index + opening[0].length >= START ? ` ${opening[0]} …` : '';
  return clip(`${clip(whole, START)}${kept} ${whole.slice(at)}`, limit);
}
