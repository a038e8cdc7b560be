// A program's output also holds text that it only displays. These rules tell that from the text itself.

interface Sign {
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
    pattern: /^(?:[\w@/:-]+: )?[\s>]*\d+(?: +\d+)? *[│|\t→]|^\S+\.\w{1,5}[:-]\d+[:-](?!\d)|^\d+[:-](?!\d)/,
    example: '  12 │ Run `make tag` first.',
  },
  {
    name: 'row of a table',
    pattern: /\S\t[^\t]+\t|\S\|\S.*\S\|\S.*\S\|[^|]*\. /,
    example: '4\tOPEN\tStale. Run `make tag`',
  },
  {
    name: 'subject of a commit',
    pattern:
      /(?:^[\s*|\\/]*|^\[\S+ (?:\S+ )?|now at |apply |revert )(?=[a-f]*\d)[\da-f]{7,40}(?:\]|\.{3})? |\b(?:feat|chore|docs|refactor|perf)!?: |\b(?:feat|chore|docs|refactor|perf|fix|test|ci|build)\([\w ,./-]+\)!?: /,
    example: '[main 1a2b3c4] Stale. Run `make tag` first',
  },
  { name: 'entry of a to-do list', pattern: /^\s*(?:[-*] )?\[[ x]\] /, example: '[ ] Run `make tag` in CI' },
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

/** Rows after which the rest of an output is a record of something earlier. */
export const RECORD_OPENINGS: Sign[] = [
  {
    name: 'transcript',
    pattern: /^\s*(?:\[(?:User|Assistant|Human)\]:? +\S|(?:Assistant|Human): +\S|(?:#+ |\*\*)(?:Assistant|Human)\W*$)/,
    example: '[Assistant] It is ready.',
  },
  {
    name: 'note on an earlier session',
    pattern:
      /^(?=[#[<*=]|.*:$).{0,60}\b(?:(?:last|previous|prior|earlier|past|recent)[ _-](?:sessions?|conversations?|context)|session[ _-](?:summary|notes|handoff))\b.{0,40}$/i,
    example: '# Notes from the last session',
  },
  {
    name: 'field of such a note',
    pattern: /^\W{0,4}(?:investigated|learned|learnings|accomplished|key decisions)\W{0,2}:\W{0,2} (?:\S+ ){3}/i,
    example: '**Learned**: the shed stands on clay',
  },
];

const OPENS_RECORD = RECORD_OPENINGS.map(({ pattern }) => pattern);
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const COMPARISON_ROWS = 40;
const KEY = /^(\s*(?:- )?)[\w-]+:(?: |$)/;
/** No sign needs more of a row than this. */
const START = 600;

export const isDisplayedRow = (row: string): boolean =>
  DISPLAYED_ROWS.some(({ pattern }) => pattern.test(row.slice(0, START)));

/** Tells what an output's rows stand in. It is asked about them in order, and reads each once. */
export class Surrounding {
  private read = 0;
  private hunk = { old: 0, added: 0 };
  /** The row up to which a test's comparison of expected and received text may reach. */
  private comparisonEnd = -1;
  private headings = 0;
  private fences = 0;
  inDiff = false;
  inRecord = false;

  constructor(private readonly rows: string[]) {}

  /** A Markdown document, which a program may have written and more often only shows. */
  get inDocument(): boolean {
    return this.headings > 0 && this.headings + this.fences > 1;
  }

  moveTo(at: number): void {
    for (; this.read <= at; this.read++) {
      const row = this.rows[this.read] ?? '';
      this.followDiff(row);
      if (/^\s*- Expected\b/.test(row)) this.comparisonEnd = this.read + COMPARISON_ROWS;
      this.inDiff ||= this.read < this.comparisonEnd && /^\s*- /.test(row);
      if (this.inDiff || row === '') continue;
      if (/^#{1,4} \S/.test(row)) this.headings++;
      else if (row.startsWith('```')) this.fences++;
      const start = row.slice(0, 120);
      this.inRecord ||= OPENS_RECORD.some((pattern) => pattern.test(start));
    }
  }

  private followDiff(row: string): void {
    const { hunk } = this;
    this.inDiff = hunk.old + hunk.added > 0 && /^(?:[-+ \\]|$)/.test(row);
    if (this.inDiff) {
      if (!/^[+\\]/.test(row)) hunk.old--;
      if (!/^[-\\]/.test(row)) hunk.added--;
      return;
    }
    const header = HUNK.exec(row);
    [hunk.old, hunk.added] = header ? [Number(header[1] ?? 1), Number(header[2] ?? 1)] : [0, 0];
  }
}

/** Whether a row is one key of a YAML map, by the rows on each side of it. */
export function isKey(rows: string[], at: number): boolean {
  const [above, own, below] = [at - 1, at, at + 1].map((index) => KEY.exec(rows[index] ?? '')?.[1]?.length);
  if (own === undefined) return false;
  return own > 0 ? above !== undefined || below !== undefined : above !== undefined && below !== undefined;
}
