import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../files/atomic.ts';

/** Every row and file of state carries this. What has another version is left alone and not read. */
const STATE_VERSION = 1;

/** For what may fail without harm, such as writing a cache on a read-only disk. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Makes the folder of a file at `<state>/<kind>/<name>`. The state folder hides itself from git. */
export function prepare(file: string): void {
  const ignore = join(dirname(dirname(file)), '.gitignore');
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
}

/** A short fingerprint (FNV-1a), for names and ids. It is no proof against tampering. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Any text as a file name of its own. */
export const fileName = (text: string): string =>
  /^[a-z0-9][a-z0-9_-]{0,63}$/.test(text) ? text : `${text.replace(/\W+/g, '-').slice(0, 40)}.${fingerprint(text)}`;

export function parseState<Value>(text: string): Value | undefined {
  const value = attempt(() => JSON.parse(text.trim()));
  return value?.version === STATE_VERSION ? value : undefined;
}

export const readState = <Value>(file: string): Value | undefined =>
  parseState(attempt(() => readFileSync(file, 'utf8')) ?? '');

export function writeState(file: string, value: object): void {
  prepare(file);
  writeAtomically(file, `${JSON.stringify({ version: STATE_VERSION, ...value })}\n`);
}

/** One write to a file opened for appending, so that writers need no lock and a kill can tear only its own row. */
export function appendLines(file: string, lines: string[]): void {
  prepare(file);
  const descriptor = openSync(file, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    writeSync(descriptor, `${last[0] === 0x0a ? '' : '\n'}${lines.join('\n')}\n`);
  } finally {
    closeSync(descriptor);
  }
}

export const readLines = (file: string): string[] => (attempt(() => readFileSync(file, 'utf8')) ?? '').split(/\r?\n/);

export type Stamped<Row> = Row & { time: string };

export const appendRow = (file: string, row: object): void =>
  appendLines(file, [JSON.stringify({ version: STATE_VERSION, time: new Date().toISOString(), ...row })]);

export const readRows = <Row>(file: string): Stamped<Row>[] =>
  readLines(file).flatMap((line) => (line && parseState<Stamped<Row>>(line)) || []);

export const ageOf = ({ time }: { time: string }): number => Date.now() - Date.parse(time);
