import type { Showing } from '../showing.ts';
import { OPENING_MARKER } from './marker.ts';

/** Whether a query, as exemptions take it, names this line. */
export function namesLine(query: string, id: string, text: string): boolean {
  const plain = (words: string) => words.toLowerCase().replace(/\s+/g, ' ');
  return (
    (query.length >= 4 && id.startsWith(query.toLowerCase())) ||
    plain(text).includes(plain(query).replace(OPENING_MARKER, '').trim())
  );
}

/** `explain` also takes a source, and the ids of a finding's lines with commas between them. */
export const namesShowing = (query: string, { line, text, source }: Showing): boolean =>
  source.toLowerCase() === query.toLowerCase() ||
  query.toLowerCase().split(',').includes(line) ||
  namesLine(query, line, text);
