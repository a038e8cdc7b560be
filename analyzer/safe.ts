// Transcript text as results hold it: printable, with its credentials masked, and cut to a length.
import { lately } from '../lib/text/lately.ts';
import { mask } from '../lib/text/mask.ts';
import { clip, oneLine, printable } from '../lib/text/printable.ts';

const cleaned = lately((text) => mask(printable(text.slice(0, 20_000))));

/** Masked before it is cut, so that no part of a credential survives. */
export const safe = (text: string, limit = 2000): string => clip(cleaned(text), limit);

export const safeRow = (text: string, limit = 200): string => oneLine(safe(text, limit));
