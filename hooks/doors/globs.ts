// Globs as a shell reads them, which differs from a config's: `*` skips hidden names, and zsh adds qualifiers.
import { picomatch, tinyglobby } from '../../lib/files/on-demand.ts';
import { withPlainParentheses } from '../flow/globs.ts';

/** As in `*.log(N)`. With `D`, hidden names fit too. */
const QUALIFIER = /(?<=[^/?+@!])\(([./@ND^-]+)\)$/;
const MAX_DEPTH = 6;

export const isGlob = (text: string): boolean => /[*?[]|\(.*\|/.test(text);

function read(glob: string): { pattern: string; dot: boolean } {
  const dot = QUALIFIER.exec(glob)?.[1]?.includes('D') ?? false;
  return { pattern: withPlainParentheses(glob.replace(QUALIFIER, '').replaceAll('[!', '[^')), dot };
}

/** Whether one part of a path fits one part of a glob. */
export function fitsName(glob: string, name: string, hiddenToo = false): boolean {
  if (glob === name || !isGlob(glob)) return glob === name;
  const { pattern, dot } = read(glob);
  return (
    (hiddenToo || dot || !name.startsWith('.') || glob.startsWith('.')) && picomatch()(pattern, { dot: true })(name)
  );
}

/** The files and folders that an absolute glob names now. */
export function expand(glob: string): string[] {
  const parts = glob.split('/');
  const first = parts.findIndex(isGlob);
  if (first < 1) return [];
  const { pattern, dot } = read(parts.slice(first).join('/'));
  const cwd = parts.slice(0, first).join('/') || '/';
  const options = { cwd, dot, absolute: true, onlyFiles: false, expandDirectories: false, deep: MAX_DEPTH };
  const found = tinyglobby().globSync(pattern, { ...options, ignore: ['**/node_modules/*'] });
  return found.map((path) => path.replace(/\/$/, ''));
}
