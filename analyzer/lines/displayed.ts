// How a row looks when it is somebody else's text. judge/speaker.ts decides what that counts for.

export interface Sign {
  name: string;
  pattern: RegExp;
  example: string;
}

/** Rows that are somebody else's words, or data. */
export const DISPLAYED_ROWS: Sign[] = [
  { name: 'added row of a diff', pattern: /^\+(?!--)/, example: '+Run `make tag` first.' },
  {
    name: 'page snapshot',
    pattern:
      /\[ref=\w+\]|^\s*(?:uid=\d|- (?:text|paragraph|textbox|listitem|code|cell|generic|heading|link|StaticText)\b ?[:"[])/,
    example: '- paragraph [ref=e4]: Run `make tag` first.',
  },
  {
    name: 'log of another run',
    pattern: /(?:^|\t|\| )\d{4}-\d\d-\d\dT[\d:.]+Z |##\[\w+\]/,
    example: 'build\tcheckout\t2026-01-05T10:00:00.1Z hint: run `make tag`',
  },
  {
    name: 'numbered row of a file',
    pattern: /^(?:[\w@/:-]+: )?[\s>]*\d+(?: +\d+)? *[│|\t→]|^\S+\.\w{1,5}[:-]\d+[:-](?!\d)|^\d+[:-](?!\d)|^ +\d+: /,
    example: '  12 │ Run `make tag` first.',
  },
  {
    name: 'subject of a commit',
    pattern:
      /(?:^[\s*|\\/]*|^\[\S+ (?:\S+ )?|now at |apply |revert )(?=[a-f]*\d)[\da-f]{7,40}(?:\]|\.{3})? |\b(?:feat|chore|docs|refactor|perf)!?: |\b(?:feat|chore|docs|refactor|perf|fix|test|ci|build)\([\w ,./-]+\)!?: /,
    example: '[main 1a2b3c4] Stale. Run `make tag` first',
  },
  {
    name: 'finding of a linter',
    pattern: /^\S+:\d+(?::\d+)?:? (?:[A-Z]{1,4}\d{3,4}\b|[CWEFR]: )/,
    example: 'Makefile:3 MK101 Stale. Run `make tag` first.',
  },
  { name: 'comment', pattern: /^\s*(?:\/\/|\/\*|<!--|""")|^ {4,}# /, example: '// Run `make tag` first.' },
  {
    name: 'source code',
    pattern:
      /^>?\s*(?:echo|printf?|return|throw|raise|const|let|assert)\b.*["'`]|^[^"'`]*\w\([fr]?["'`]|["'`]\)*[;,]$|["'`] ?\+$/,
    example: 'console.log("Stale. Run `make tag` first.");',
  },
  {
    name: 'report of a test',
    pattern:
      /^\s*(?:[-+] )?(?:(?:Expected|Received)\b[\w ]{0,20}:|\w*AssertionError|E +assert|\((?:pass|fail)\) |(?:not )?ok \d)|^\s*[✓✔√✗×✕].*(?: > |\d ?ms\)?$)|_test\.go:\d/,
    example: 'Received: Stale. Run `make tag` first.',
  },
  {
    name: 'quotation',
    pattern: /^\s*(?:> )?["“]|\b(?:prompt|title|body|subject): /i,
    example: '> "Stale. Run `make tag`"',
  },
  {
    name: 'string of data',
    pattern: /\\n.*\\n|[{,] ?"[\w-]+": ?["[{]|^\s*[\w-]+: ["'].{80}/,
    example: 'text: "a\\nb\\nStale. Run `make tag`"',
  },
  {
    name: 'entry of a help page',
    pattern: /^\s+(?:-\w, )?--?[a-z][^\n]*?\S {2,}\S/,
    example: '  --all   All. Run `make tag` first',
  },
];

/** No sign needs more of a row than this. */
const START = 600;

/** The name of the first sign that a row bears. */
export const lookOf = (row: string): string | undefined =>
  DISPLAYED_ROWS.find(({ pattern }) => pattern.test(row.slice(0, START)))?.name;
