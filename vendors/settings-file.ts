import { dirname, join } from 'node:path';
import { readText } from '../lib/files/encoding.ts';
import type { JsonObject } from '../lib/files/json.ts';
import { object } from './fields.ts';
import type { Launch } from './launcher.ts';

/** A host's settings. It is for the host to complain of a file that cannot be read. */
export function settingsIn(file: string, parse: (text: string) => unknown): JsonObject {
  try {
    return object(parse(readText(file)));
  } catch {
    return {};
  }
}

export const picked = (settings: JsonObject, isWanted: (key: string) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => isWanted(key)));

export const stringsIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.filter((each) => typeof each === 'string') : [];

/** The paths with this name from the top of the repository down to the agent's folder. */
export const pathsDown = ({ folder, top }: Pick<Launch, 'folder' | 'top'>, name: string): string[] => [
  ...(folder.length > top.length ? pathsDown({ folder: dirname(folder), top }, name) : []),
  join(folder, name),
];
