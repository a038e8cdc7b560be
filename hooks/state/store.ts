import {
  chmodSync,
  closeSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../lib/files/atomic.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';

/** Every row and file of state carries this. What has another version is left alone and not read. */
const STATE_VERSION = 1;

/** State holds prompts, outputs and answers, which are for their owner alone. */
const PRIVATE = { folder: 0o700, file: 0o600 };

/** For what may fail without harm, such as writing a cache on a read-only disk. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const entryAt = (path: string) => attempt(() => lstatSync(path, { throwIfNoEntry: false }));

/** A link can be committed, and could lead to anybody's files. */
function refuseLinks(...paths: string[]): void {
  const link = paths.find((path) => entryAt(path)?.isSymbolicLink());
  if (link) throw new UserError(`${link} is a symbolic link, and nextline keeps no state behind one. Remove the link.`);
}

function worded<Result>(file: string, verb: 'read' | 'write', work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UserError(`Cannot ${verb} ${file}: ${causeOf(error)}. Check the disk, the folder and its permissions.`);
  }
}

/** Reads or writes a file at `<state>/<kind>/<name>`. */
function withFile<Result>(file: string, verb: 'read' | 'write', work: () => Result): Result {
  refuseLinks(dirname(dirname(file)), dirname(file), file);
  return worded(file, verb, work);
}

/** Makes the folder of a file at `<state>/<kind>/<name>`. The state folder hides itself from git. */
export function prepare(file: string): void {
  withFile(file, 'write', () => {
    const ignore = join(dirname(dirname(file)), '.gitignore');
    if (!entryAt(dirname(file))?.isDirectory()) mkdirSync(dirname(file), { recursive: true, mode: PRIVATE.folder });
    if (!entryAt(ignore)?.size) writeFileSync(ignore, '*\n', { mode: PRIVATE.file });
    // An earlier release left the folder open to other users.
    const state = dirname(ignore);
    if ((entryAt(state)?.mode ?? 0) & ~PRIVATE.folder & 0o777) attempt(() => chmodSync(state, PRIVATE.folder));
  });
}

/** The names in a folder at `<state>/<kind>`. */
export function namesIn(folder: string): string[] {
  refuseLinks(dirname(folder), folder);
  return entryAt(folder)?.isDirectory() ? worded(folder, 'read', () => readdirSync(folder)) : [];
}

/** A file that is absent has no lines. One that cannot be read is a fault, since it may hold a decision. */
export const stateLines = (file: string): string[] =>
  entryAt(file) ? withFile(file, 'read', () => readFileSync(file, 'utf8')).split(/\r?\n/) : [];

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
  parseState(attempt(() => stateLines(file).join('')) ?? '');

/** Readers see the old lines or the new, never a part. */
export function writeLines(file: string, lines: string[]): void {
  prepare(file);
  worded(file, 'write', () => writeAtomically(file, `${lines.join('\n')}\n`, PRIVATE.file));
}

const stateText = (value: object): string => JSON.stringify({ version: STATE_VERSION, ...value });

export const writeState = (file: string, value: object): void => writeLines(file, [stateText(value)]);

/** One write to a file opened for appending, so that writers need no lock and a kill can tear only its own row. */
export function appendLines(file: string, lines: string[]): void {
  prepare(file);
  worded(file, 'write', () => {
    const descriptor = openSync(file, 'a+', PRIVATE.file);
    try {
      const { size } = fstatSync(descriptor);
      const last = Buffer.from('\n');
      if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
      // Unlike writeSync, this fails when the disk takes only a part.
      writeFileSync(descriptor, `${last[0] === 0x0a ? '' : '\n'}${lines.join('\n')}\n`);
    } finally {
      closeSync(descriptor);
    }
  });
}

export type Stamped<Row> = Row & { time: string };

export const appendRow = (file: string, row: object): void =>
  appendLines(file, [stateText({ time: new Date().toISOString(), ...row })]);

export const readRows = <Row>(file: string): Stamped<Row>[] =>
  (attempt(() => stateLines(file)) ?? []).flatMap((line) => (line && parseState<Stamped<Row>>(line)) || []);

export const ageOf = ({ time }: { time: string }): number => Date.now() - Date.parse(time);
