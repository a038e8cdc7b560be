/** A set of words, written as running text to keep long lists readable. */
export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));
