import stringWidth from 'string-width';
import { withoutColour } from './printable.ts';

/** The columns that a text takes. The library's emoji pattern is slow to compile, so plain text goes without it. */
export function widthOf(text: string): number {
  const plain = withoutColour(text);
  return /^[ -~…\u00a0]*$/.test(plain) ? plain.length : stringWidth(plain);
}
