const MAX_LENGTH = 4000;
/** Of all the texts that one function remembers. Each counts for a little more than its length. */
const MAX_CHARACTERS = 500_000;
const OVERHEAD = 100;

/** Remembers what a pure function gave for the short texts that it met lately. */
export function lately<T extends object | string | boolean>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  let characters = 0;
  return (text) => {
    if (text.length > MAX_LENGTH) return compute(text);
    const found = known.get(text);
    if (found !== undefined) return found;
    if (characters > MAX_CHARACTERS) {
      known.clear();
      characters = 0;
    }
    characters += text.length + OVERHEAD;
    // A slice would keep its whole parent alive.
    const copy = ` ${text}`.slice(1);
    const result = compute(copy);
    known.set(copy, result);
    return result;
  };
}
