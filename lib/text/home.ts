import { homedir } from 'node:os';

/** A path starts after anything but a part of one, as in `src/home/page.ts`, unless that part is `../` or `file://`. */
const START = String.raw`(?<=^|[^\w.~/\\%-]|\s-[A-Za-z]|\\[nt]|file://|\.\.)`;
const NAME = String.raw`[^\s/\\:;,'"${'`'}()<>|&*?$]+`;

/** Transcripts come from other machines too, so a home folder is known by its shape. */
const HOMES = [
  `${START}(?:/(?:var|usr|export|mnt/[a-z]|[a-z]))?/(?:home|Users)/${NAME}`,
  String.raw`${START}/root(?![\w.-])`,
  String.raw`\b[A-Za-z](?::|%3[Aa])[\\/]+[Uu]sers[\\/]+(?:${NAME}(?: ${NAME}){1,3}(?=\\)|${NAME})`,
  String.raw`%2F(?:home|Users)%2F[\w.-]+`,
].join('|');

/** Hosts name a project's folder of transcripts after its path, with a dash for each other character. */
const DASHED_HOME = String.raw`(?:[A-Za-z]-)?--?(?:home|Users)-[\w.]+`;

/** Such a folder follows a slash, or opens a path. A flag such as `--home-dir` does neither. */
const FOLDER_START = String.raw`(?:(?<=[\\/])|(?<![\w.-])(?=(?:[A-Z]-)?-[\w.-]{1,255}[\\/]))`;

const literal = (text: string) => text.replace(/[^\w/ ]/g, String.raw`\$&`);
const dashed = (home: string) => literal(home).replace(/\\?[^A-Za-z\d]/g, '[-._ ]');

/** The home folders in which these paths lie. */
export const homesIn = (paths: string[]): string[] => paths.flatMap((path) => path.match(HOMES)?.[0] ?? []);

/**
 * Gives a function that writes `~` for each home folder in a text. This user's own is known wherever it lies. So are the
 * `known` ones, also with dashes, where their shape cannot tell the end of `-home-mary-ann-shop`.
 */
export function homeHider(known: string[] = []): (text: string) => string {
  const homes = [...new Set([homedir(), ...known])]
    .map((home) => home.replace(/[\\/]+$/, ''))
    .filter((home) => /[^\\/:]{2}/.test(home))
    .sort((a, b) => b.length - a.length);
  const exact = homes.map((home) => String.raw`${START}${literal(home)}(?![\w-]|\.\w)`);
  const plain = new RegExp([...exact, HOMES].join('|'), 'g');
  const withDashes = [...homes.map((home) => String.raw`-?${dashed(home)}(?![A-Za-z\d])`), DASHED_HOME].join('|');
  const folder = new RegExp(`${FOLDER_START}(?:${withDashes})`, 'g');
  return (text) =>
    text
      .replace(plain, '~')
      .replace(/(?:\.\.\/)*\.\.~/g, '~')
      .replace(folder, '~');
}
