/** Whether any string in a parsed record passes `test`. `key` is that of the field which holds it. */
export function someString(record: unknown, test: (text: string, key: string) => boolean): boolean {
  for (const left: [string, unknown][] = [['', record]]; left.length > 0; ) {
    const [key, value] = left.pop() ?? [''];
    if (typeof value === 'string' && test(value, key)) return true;
    if (typeof value === 'object' && value !== null) for (const entry of Object.entries(value)) left.push(entry);
  }
  return false;
}
