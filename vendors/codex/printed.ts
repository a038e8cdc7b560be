// In code mode the model sees what its script prints, which may be more or less than its commands wrote.
import type { Context } from '../format.ts';

/** Whether a script printed all of a command's output, as it is or inside JSON. */
export function printsWhole(printed: string, output: string): boolean {
  const text = output.trim();
  return text !== '' && (printed.includes(text) || printed.includes(JSON.stringify(text).slice(1, -1)));
}

export const onlyRows = (text: string, rows: Set<string>): string =>
  text
    .split('\n')
    .filter((row) => rows.has(row.trim()))
    .join('\n');

/** A line that stands in the script's own source was echoed by the agent. */
export function withoutOwnLines(text: string, script: string, { mayHoldLine }: Context): string {
  if (!mayHoldLine(script)) return text;
  const literals = new Set(script.split(/["'`\n]|\\n/).map((literal) => literal.trim()));
  return text
    .split('\n')
    .filter((row) => !(literals.has(row.trim()) && mayHoldLine(row)))
    .join('\n');
}
