import { readFileSync } from 'node:fs';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** UTF-16, which a PowerShell redirect writes, is told by its BOM or by the zero halves of ASCII characters. */
export function encodingOf([a, b, c, d]: Uint8Array): Encoding {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return 'utf-8';
}

/** A small text file, whatever its encoding, without its BOM. */
export function readText(file: string): string {
  const bytes = readFileSync(file);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
