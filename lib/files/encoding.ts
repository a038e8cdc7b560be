import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** As the Encoding Standard has it: UTF-8, unless a BOM names another. */
export const encodingOf = (bytes: Uint8Array): string => getBOMEncoding(bytes) ?? 'utf-8';

/** The text without its BOM. */
export const textOf = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

export const readText = (file: string): string => textOf(readFileSync(file));
