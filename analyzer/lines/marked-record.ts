import { mayHoldLine } from './find.ts';

/** Whether any string in a parsed record passes `test`, by default that of holding a marker. */
export function holdsMarker(record: unknown, test: (text: string) => boolean = mayHoldLine): boolean {
  for (const left = [record]; left.length > 0; ) {
    const value = left.pop();
    if (typeof value === 'string' && test(value)) return true;
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) left.push(inner);
  }
  return false;
}
