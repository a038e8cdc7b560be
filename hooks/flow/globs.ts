import { picomatch } from '../../lib/files/on-demand.ts';

/** A parenthesis is a character, as in `app/(shop)`, unless it belongs to a pattern such as `@(a|b)` or `(a|b)`. */
export const withPlainParentheses = (glob: string): string =>
  glob.replace(/\\.|\[[^\]]+\]|[?*+@!]\([^()]*\)|\([^()]*\|[^()]*\)|([()])/g, (token, plain) =>
    plain ? `\\${plain}` : token,
  );

/** Tells whether a path fits one of a config's globs. */
export const globMatcher = (globs: string[]): ((path: string) => boolean) =>
  picomatch()(globs.map(withPlainParentheses), { dot: true });
