// biome-ignore-all lint/suspicious/noControlCharactersInRegex: removing them is this file's job

const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-~]|\x1b[=>78cM]/g;
// Direction overrides can reorder what a reader sees; U+FFFE/F and lone surrogates are not valid in XML.
const UNPRINTABLE = /[\x00-\x08\x0e-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;
const LONE_SURROGATE = /[\ud800-\udfff]/gu;

/** Most texts hold none of these, and one search is quicker than the replacements. */
const SUSPECT = /[^\t\n -~\xa0-\u200d\u2010-\u2027\u202f-\u2065\u206a-\ufefe]/;
const isClean = (text: string) => !SUSPECT.test(text) && text.isWellFormed();

export const withoutColour = (text: string): string => text.replace(ESCAPE_SEQUENCE, '');

/** Text with no escape sequence and no control character but newline and tab. */
export function printable(text: string): string {
  if (isClean(text)) return text;
  const plain = withoutColour(text);
  if (isClean(plain)) return plain;
  return (plain.isWellFormed() ? plain : plain.replace(LONE_SURROGATE, '\0'))
    .replace(/\r\n?|[\v\f]/g, '\n')
    .replace(/[\u2028\u2029]/g, ' ')
    .replace(UNPRINTABLE, '');
}

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim();

/** At most `limit` characters, ending in an ellipsis where cut, and never in half a surrogate pair. */
export const clip = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : many}`;
