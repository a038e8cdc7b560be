// In code mode the model sees what its script prints, which may be more or less than its commands wrote.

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
