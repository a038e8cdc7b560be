/** A group inside a word, which bash rejects: `*.log(N)`, `(a|b).txt`, or a folder named `app/(shop)`. */
const GROUP =
  /(?<=[^\s$<>(;&|`])\([^\s()]{1,200}\)|\([^\s()]{1,200}\)(?=[^\s;&|)<>`])|(?<=\w )\([^\s()|]{1,99}\|[^\s()]{1,99}\)/g;

/** The source with the group at `errorAt` made plain text. Undefined if the error is at no such group. */
export function withGroupEscaped(source: string, errorAt: number): string | undefined {
  for (const { 0: group, index } of source.matchAll(GROUP)) {
    if (index > errorAt) break;
    const end = index + group.length;
    if (errorAt <= end) return source.slice(0, index) + group.replace(/[()|]/g, '\\$&') + source.slice(end);
  }
  return undefined;
}
