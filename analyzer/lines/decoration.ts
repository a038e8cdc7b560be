const BOX = '\\u2500-\\u259f|';
const SYMBOL = `${BOX}\\u2022\\u2023\\u2043\\u00b7\\u00bb\\u203a\\u2190-\\u21ff\\u2300-\\u23ff\\u25a0-\\u27bf\\u2b00-\\u2bff\\ufe0f\\u200d\\p{Extended_Pictographic}`;

const LEADING = new RegExp(`^(?:[\\s${SYMBOL}]|(?:[-*+!]|[-=]{0,2}>{1,3}|#{1,6}) |\\*\\*|__)*`, 'u');
const TRAILING = new RegExp(`[\\s${SYMBOL}]`, 'u');
const BOXED = new RegExp(`^\\s*[${BOX}]`, 'u');
const LABEL = /^(?:\[[^\]]{1,200}\]:?|[\w@./-]{1,40}:(?= )|npm (?:notice|warn|error|WARN|ERR!)(?= |$))/;

export const withoutLeading = (row: string): string => row.replace(LEADING, '');

/** The row without a `[tool]` or `tool:` prefix, or undefined when it has none. */
export function withoutLabel(row: string): string | undefined {
  const label = LABEL.exec(row);
  return label ? withoutLeading(row.slice(label[0].length)) : undefined;
}

export function withoutTrailing(text: string): string {
  let end = text.length;
  const lastCharacter = () => [...text.slice(Math.max(0, end - 2), end)].at(-1) ?? '';
  while (TRAILING.test(lastCharacter())) end -= lastCharacter().length;
  return text
    .slice(0, end)
    .replace(/^\*\*(?!\/)|(?<!\/)\*\*$/g, '')
    .trim();
}

/** The inside of a box, with its indent. */
export const unboxed = (row: string): string => withoutTrailingBox(row.replace(BOXED, ' '));

function withoutTrailingBox(row: string): string {
  const trimmed = row.trimEnd();
  let end = trimmed.length;
  while (/[\u2500-\u259f|]/.test(trimmed[end - 1] ?? '')) end--;
  return trimmed.slice(0, end).trimEnd();
}

export const isBoxed = (row: string): boolean => BOXED.test(row);
