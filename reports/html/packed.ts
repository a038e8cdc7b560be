/** A long list of like objects, in which each distinct value is stored once. Most texts of a history recur. */
export interface Packed<T> {
  keys: (keyof T)[];
  values: unknown[];
  /** For each key, an index of `values`, or -1 where the object lacks it. */
  rows: number[][];
}

export function pack<T extends object>(objects: T[]): Packed<T> {
  const found = new Set<keyof T>();
  for (const object of objects) for (const key in object) found.add(key);
  const keys = [...found];
  const known = new Map<string, number>();
  const values: unknown[] = [];
  const indexOf = (value: unknown) => {
    if (value === undefined) return -1;
    const text = JSON.stringify(value);
    if (!known.has(text)) known.set(text, values.push(value) - 1);
    return known.get(text) as number;
  };
  return { keys, values, rows: objects.map((object) => keys.map((key) => indexOf(object[key]))) };
}

export const unpack = <T>({ keys, values, rows }: Packed<T>): T[] =>
  rows.map((row) => Object.fromEntries(keys.map((key, at) => [key, values[row[at] ?? -1]])) as T);
