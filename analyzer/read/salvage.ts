import { parseJson } from '../../lib/files/json.ts';

/** The index of the bracket that matches the one at `from`, looking in direction `step`, or -1. */
function matchingBracket(text: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let at = from; at >= 0 && at < text.length; at += step) {
    const character = text[at];
    if (character === '"') {
      let backslashes = 0;
      while (text[at - 1 - backslashes] === '\\') backslashes++;
      if (backslashes % 2 === 0) inString = !inString;
    } else if (!inString && (character === '{' || character === '}')) {
      depth += character === '{' ? step : -step;
      if (depth === 0) return at;
    }
  }
  return -1;
}

/** The whole records at either end of a row that does not parse, and whether anything else was in it. */
export function salvage(row: string): { records: unknown[]; lost: boolean } {
  const leading: unknown[] = [];
  const trailing: unknown[] = [];
  let rest = row.replaceAll('\0', '').trim();
  while (rest.startsWith('{')) {
    const end = matchingBracket(rest, 0, 1) + 1;
    const record = parseJson(rest.slice(0, end));
    if (record === undefined) break;
    leading.push(record);
    rest = rest.slice(end).replace(/^[\s,]+/, '');
  }
  while (rest.endsWith('}')) {
    const start = matchingBracket(rest, rest.length - 1, -1);
    const record = start < 0 ? undefined : parseJson(rest.slice(start));
    if (record === undefined) break;
    trailing.push(record);
    rest = rest.slice(0, start).trimEnd();
  }
  return { records: [...leading, ...trailing.reverse()], lost: rest !== '' };
}
