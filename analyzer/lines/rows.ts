/** The rows in which a global pattern finds something. The other rows are never cut out of the text. */
export function rowsWith(text: string, search: RegExp): string[] {
  const rows: string[] = [];
  for (search.lastIndex = 0; search.test(text); ) {
    const last = search.lastIndex - 1;
    const end = text.indexOf('\n', last);
    search.lastIndex = end < 0 ? text.length : end;
    rows.push(text.slice(text.lastIndexOf('\n', last) + 1, search.lastIndex));
  }
  return rows;
}
