import { distance } from 'fastest-levenshtein';

const plain = (word: string) => word.toLowerCase().replace(/[-_ ]/g, '');

/** The known word that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const [best] = known
    .map((word) => ({ word, off: distance(plain(typed), plain(word)) }))
    .sort((a, b) => a.off - b.off);
  return best && best.off <= Math.max(2, typed.length / 3) ? best.word : undefined;
}

/** The known word that `typed` is, whatever its letter case. */
export const inAnyCase = <Word extends string>(typed: string, known: readonly Word[]): Word | undefined =>
  known.find((word) => word.toLowerCase() === typed.toLowerCase());
