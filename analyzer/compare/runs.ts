import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { readText } from '../../lib/files/encoding.ts';
import { isObject } from '../../lib/files/json.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { mask } from '../../lib/text/mask.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { object, sumOf } from '../../vendors/fields.ts';
import type { Tokens } from '../../vendors/timeline.ts';
import type { Problem, Session } from '../analysis.ts';
import type { InputFile } from '../read/discover.ts';
import { OUTCOME, STORED_VERSION } from '../read/run-record.ts';

/** One attempt at a task. */
export interface Run {
  task: string;
  /** Null when it was not graded. */
  succeeded: boolean | null;
  tokens: Tokens | null;
  /** How often a trial had lost it before. */
  lostTries?: number;
  time: string | null;
  model?: string | undefined;
  /** Its transcripts, as its sessions name them. */
  files?: string[];
  /** The file that holds its outcome, as it opens from the working directory. */
  outcome?: string;
}

/** A value in a JSON file beside a transcript. A `*` in `file` stands for the transcript's name without its extension. */
export interface Field {
  file: string;
  /** Keys, with dots between them. */
  field: string;
}

/** Where a harness keeps what it knows of a run. A pattern finds the task in the path of a run below its side. */
export interface Grading {
  outcome: Field;
  task?: Field | RegExp;
}

const TRIAL: Grading = { outcome: { file: OUTCOME, field: 'succeeded' }, task: { file: OUTCOME, field: 'task' } };

const MAX_LOST_TRIES = 1000;

/** --task may pair a trial's runs up in another way. */
const isTrial = ({ outcome }: Grading) => outcome === TRIAL.outcome;

const SUCCESS = /^(?:true|1|yes|ok|pass(?:ed)?|success|succeeded)$/i;
const FAILURE = /^(?:false|0|no|fail(?:ed|ure)?)$/i;

function readJson(path: string): unknown {
  try {
    return JSON.parse(readText(path));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : causeOf(error);
    throw new UserError(`Cannot read the outcome in ${path}: ${cause}. Mend the file, or move its run away.`);
  }
}

function valueIn(path: string, field: string): unknown {
  const whole = readJson(path);
  const keys = isObject(whole) && Object.hasOwn(whole, field) ? [field] : field.split('.');
  const inside = (value: unknown, key: string) =>
    value instanceof Object && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  const value = keys.reduce(inside, whole);
  if (value !== undefined) return value;
  const fields = isObject(whole) ? clip(Object.keys(whole).join(', '), 200) : '';
  throw new UserError(`${path} has no field "${field}". Name one that it has${fields && `: ${fields}`}.`);
}

function successIn(path: string, field: string): boolean | null {
  const value = valueIn(path, field);
  if (value === null) return null;
  const text = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  if (SUCCESS.test(text) || FAILURE.test(text)) return SUCCESS.test(text);
  throw new UserError(
    `"${field}" in ${path} is ${clip(text, 40)}, which is neither success nor failure. Name a field that holds true or false, 1 or 0, or pass or fail.`,
  );
}

/** The grading of a trial, if the folder of one of these files holds a trial's outcome. */
export function trialGrading(files: InputFile[]): Grading | undefined {
  const beside = [...new Set(files.map(({ path }) => join(dirname(path), OUTCOME)))];
  const path = beside.find((each) => existsSync(each));
  // Another harness may use the same name for a file of its own.
  if (!path || !/"succeeded"/.test(readText(path))) return undefined;
  const outcome = readJson(path);
  if (!isObject(outcome) || !('version' in outcome && 'task' in outcome)) return undefined;
  if (outcome.version === STORED_VERSION) return TRIAL;
  throw new UserError(`${path} is of version ${JSON.stringify(outcome.version)}. Upgrade nextline to read it.`);
}

/** The deepest folder that holds all of these files. */
function rootOf(files: InputFile[]): string {
  let root = dirname(files[0]?.path ?? '');
  for (const { path } of files) while (relative(root, path).split(sep)[0] === '..') root = dirname(root);
  return root;
}

/** The file of this name beside a transcript, or above it, where a subagent's transcript finds that of its run. */
function nearest(name: string, transcript: string, root: string): string | undefined {
  const own = name.replace('*', () => basename(transcript).replace(/\.\w+(?:\.(?:gz|zstd?))?$/i, ''));
  for (let folder = dirname(transcript); ; folder = dirname(folder)) {
    if (existsSync(join(folder, own))) return join(folder, own);
    if (folder === root) return undefined;
  }
}

/** Without a rule, runs that lie in folders of their own go by the folder above those: `<task>/run-1/`. */
function taskOf({ task }: Grading, transcript: string, outcome: string, root: string): string {
  const below = (path: string) => relative(root, path).split(sep);
  if (!task) return below(outcome).slice(0, -2).join('/');
  if (task instanceof RegExp) {
    const path = below(transcript).join('/');
    const match = task.exec(path);
    if (match) return match[1] ?? match[0];
    throw new UserError(`--task ${task.source} does not match ${path}. Give a pattern that every run's path matches.`);
  }
  const path = nearest(task.file, transcript, root);
  if (!path) throw new UserError(`No ${task.file} lies beside ${transcript}. Check the file that --task names.`);
  const value = valueIn(path, task.field);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Two files of one session side by side, such as a stream and the host's own file, record the same tokens. */
function tokensOf(sessions: Session[], outcome: string, pathOf: (session: Session) => string): Tokens | null {
  const counted = sessions.flatMap((session, at) => {
    const view = dirname(pathOf(session)) === dirname(outcome) ? session.id : at;
    return session.tokens ? { ...session.tokens, view } : [];
  });
  if (counted.length === 0) return null;
  const views = [...groupBy(counted, ({ view }) => view).values()];
  const sum = (kind: keyof Tokens) =>
    views.reduce((total, same) => total + Math.max(...same.map((tokens) => tokens[kind])), 0);
  return { input: sum('input'), output: sum('output') };
}

/** A trial notes the host's own total, which holds calls that leave no row, such as those for compaction. */
function billedIn(outcome: string): Tokens | undefined {
  const { input, output } = object(object(readJson(outcome)).tokens);
  return typeof input === 'number' && typeof output === 'number' ? { input, output } : undefined;
}

/** A path, written as the user's own paths are. */
const nameOf = (path: string, [known]: InputFile[]) =>
  known ? join(dirname(known.name), relative(dirname(known.path), path)) : path;

/** The runs of one side. Each file with an outcome is one, also where the agent left no transcript that can be read. */
export function runsOf(
  files: InputFile[],
  sessions: Session[],
  grading: Grading,
): { runs: Run[]; problems: Problem[] } {
  const root = rootOf(files);
  const { file: name, field } = grading.outcome;
  const paths = new Map(files.map((file) => [file.name, file.path]));
  const pathOf = ({ file }: Session) => paths.get(file) ?? file;
  const byOutcome = groupBy(sessions, (session) => nearest(name, pathOf(session), root));
  const [start = '', end] = name.split('*');
  for (const { path } of files) {
    const own = basename(path);
    const isOutcome = end === undefined ? own === name : own.startsWith(start) && own.endsWith(end);
    if (isOutcome && !byOutcome.has(path)) byOutcome.set(path, []);
  }
  const runs = [...byOutcome].flatMap(([outcome, own]) => {
    if (outcome === undefined) return [];
    const task = oneLine(mask(taskOf(grading, own[0] ? pathOf(own[0]) : outcome, outcome, root)));
    // A subagent may have a model of its own, and its file lies deeper.
    const main = own.find((session) => dirname(pathOf(session)) === dirname(outcome)) ?? own[0];
    const tokens = (isTrial(grading) && billedIn(outcome)) || tokensOf(own, outcome, pathOf);
    const places = { files: [...new Set(own.map(({ file }) => file))], outcome: nameOf(outcome, files) };
    const succeeded = successIn(outcome, field);
    const lostTries = isTrial(grading) ? Math.min(sumOf(object(readJson(outcome)).lostTries), MAX_LOST_TRIES) : 0;
    return { task, succeeded, tokens, lostTries, time: own[0]?.time ?? null, model: main?.model, ...places };
  });
  const ungraded = new Set(byOutcome.get(undefined)?.map(({ file }) => file));
  const message = `No ${name} lies beside it, so it is left out of the outcomes.`;
  return { runs, problems: [...ungraded].map((file) => ({ file, row: 1, message })) };
}
