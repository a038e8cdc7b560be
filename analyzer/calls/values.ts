import type { SimpleCommand } from '../../lib/shell/command.ts';
import { isRooted, resolvePath } from '../../lib/shell/paths.ts';

/** Stands in an ask for a placeholder such as `<s>`. It is a private-use character, so the shell parser keeps it. */
export const ANY = '\ue000';

/** Whether `text` is `pattern` with something in place of each wildcard. One pass, whatever the pattern. */
function fits(pattern: string, text: string, wildcard = ANY): boolean {
  const [head = '', ...pieces] = pattern.split(wildcard);
  const tail = pieces.pop();
  if (tail === undefined) return pattern === text;
  if (!text.startsWith(head) || !text.endsWith(tail)) return false;
  let at = head.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return at <= text.length - tail.length;
}

const same = (asked: string, typed: string) => fits(asked.replaceAll('*', ANY), typed) || fits(typed, asked, '*');
const ending = (path: string) => path.replace(/^(?:(?:\.\.?|~)\/)+/, '');
const endsIn = (path: string, end: string) => same(end, path) || same(`${ANY}/${end}`, path);
const hasExtension = (path: string) => /[^/.]\.[a-z]\w{0,7}$/i.test(path);

/** Whether a line's path, relative to one of `dirs`, names the already resolved `path`. */
export function samePath(asked: string, dirs: string[], path: string): boolean {
  if (!/[\\/]/.test(asked) && hasExtension(asked)) return endsIn(path, asked);
  return dirs.some((dir) => {
    const wanted = resolvePath(dir, asked);
    if (isRooted(wanted) && isRooted(path)) return same(wanted, path);
    return (!isRooted(wanted) && endsIn(path, ending(wanted))) || (!isRooted(path) && endsIn(wanted, ending(path)));
  });
}

const EXPANSION = /\$\(.*\)|\$\{[^{}]*\}|\$\w+/gs;

/** A value that only the shell knew, as in `reel cut "$ID"`, is not shown to differ from the one that was asked for. */
export function mayExpandTo(asked: string, typed: string, { args }: SimpleCommand): boolean {
  const isUnknown = typed.includes('$') && args.some(({ text, dynamic }) => dynamic && text.endsWith(typed));
  return isUnknown && fits(typed.slice(0, 1000).replace(EXPANSION, ANY), asked);
}

/** Whether an argument that the agent typed in `dir` is the one that a line asked for. */
export function sameValue(asked: string, askedDirs: string[], typed: string, dir: string): boolean {
  if (asked === ANY) return true;
  // `origin/main` and `owner/repo` mean the same in any folder; `films/a/page.html` does not.
  const dependsOnFolder = /^\.\.?(?:\/|$)/.test(asked) || (asked.includes('/') && hasExtension(asked));
  if (!dependsOnFolder && same(asked, typed)) return true;
  if (/^\d/.test(asked) && /^\d/.test(typed) && Number(asked) === Number(typed)) return true;
  if (asked.includes('://')) return same(asked, typed);
  if (!/[\\/.]/.test(asked)) return /^\.?\/|\/$/.test(typed) && samePath(asked, askedDirs, resolvePath(dir, typed));
  return samePath(asked, askedDirs, resolvePath(dir, typed));
}
