import { shellWord } from './quote.ts';

/** What PowerShell spells otherwise than a POSIX shell. Strings and comments are matched whole, so nothing is found inside one. */
const TOKEN = new RegExp(
  [
    String.raw`@(?<quote>["'])[ \t]*\r?\n(?<body>[\s\S]*?)(?<=\n)\k<quote>@`,
    `'(?<single>(?:[^']|'')*)'`,
    String.raw`"(?<double>(?:[^"\x60]|""|\x60[\s\S])*)"`,
    String.raw`(?<comment><#[\s\S]*?#>|(?<!\S)#.*)`,
    String.raw`\x60(?<escaped>\r?\n|.)`,
    String.raw`(?<=^|; |\n)& +`,
  ].join('|'),
  'g',
);

/** Within double quotes, `$name` and `$(...)` mean what they do in a POSIX shell. A backtick escapes. */
const expanding = (text: string) =>
  `"${text.replace(/`([\s\S])|["`]/g, (mark, escaped = mark) => (/["`$]/.test(escaped) ? `\\${escaped}` : escaped))}"`;

function posixToken({
  quote,
  body = '',
  single,
  double,
  comment,
  escaped,
}: Record<string, string | undefined>): string {
  const text = body.replace(/\r?\n$/, '');
  if (quote) return quote === '"' ? expanding(text) : shellWord(text);
  if (single !== undefined) return `'${single.replaceAll("''", `'\\''`)}'`;
  if (double !== undefined) return expanding(double.replace(/`[\s\S]|""/g, (pair) => (pair === '""' ? '`"' : pair)));
  if (escaped) return escaped.endsWith('\n') ? ' ' : `\\${escaped}`;
  return comment?.startsWith('#') ? comment : '';
}

/** A PowerShell command line in the shell parser's terms. A backslash parts a path there, and a leading `&` calls a program. */
export const fromPowerShell = (line: string): string =>
  line.replaceAll('\\', '/').replace(TOKEN, (...match) => posixToken(match.at(-1)));
