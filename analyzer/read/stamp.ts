import { statSync } from 'node:fs';

/** A text that changes whenever the file does. It is empty where there is no file to read. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : '';
  } catch {
    return '';
  }
}
