import { baseName } from '../lib/shell/paths.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Dismissal } from './finding.ts';
import { commandAsks } from './lines/asks.ts';
import { OPENING_MARKER } from './lines/marker.ts';
import type { Showing } from './showing.ts';

export interface ExpectRule {
  /** A regular expression for the line's text. */
  line: string;
  /** The command that satisfies it. `$1` stands for the pattern's first group. */
  command: string;
}

/** What decides the result. It is plain data, so that it can be sent to a worker thread. */
export interface Settings {
  /** Regular expressions for further markers. */
  markers: string[];
  hints: boolean;
  /** Commands after which a window closes. */
  window: number;
  expect: ExpectRule[];
  /** Keeps showings from `since` up to, and not including, `until`. */
  since?: Date;
  until?: Date;
  /** Keeps these sources. A program's name takes all its verbs. */
  sources: string[];
  /** Keeps these programs, and the hooks that run them. */
  programs: string[];
  /** The user's own tools: a name, and the other ways in which it is run. */
  tools: Record<string, string[]>;
  /** Findings to leave out of reports and of the gate. */
  dismiss: Dismissal[];
  /** Also looks at every call and every run of a hook, and works out no base rates. */
  audit?: boolean;
  /** Keeps the agent's actions for the showings whose line id, source or text matches one of these. */
  explain?: string[];
  /** Keeps them for every showing. */
  evidence?: boolean;
  /** Also lists the sessions that hold no showing, with their calls and tokens. */
  everySession?: boolean;
}

function checkPattern(source: string, what: string): void {
  try {
    if (new RegExp(source).test('') && what === 'marker') throw new Error('it matches every row');
  } catch (error) {
    const cause = (error as Error).message.replace(/^Invalid regular expression: .*: /, '');
    throw new UserError(
      `The ${what} "${source}" cannot be used: ${cause}. Give a regular expression, with a backslash before special characters.`,
    );
  }
}

export function settingsOf(given: Partial<Settings>): Settings {
  const {
    markers = [],
    hints = false,
    window = 10,
    expect = [],
    sources = [],
    programs = [],
    tools = {},
    dismiss = [],
    since,
    until,
    explain,
    evidence,
    everySession,
  } = given;
  for (const marker of markers) checkPattern(marker, 'marker');
  for (const rule of expect) {
    checkPattern(rule.line, 'expect pattern');
    if (commandAsks(rule.command.replace(/^\$\d/, 'x')).length === 0) {
      throw new UserError(`The expect rule for "${rule.line}" names no command. Give one, such as "npm test".`);
    }
  }
  if (!Number.isInteger(window) || window < 1) throw new UserError('The window must be a whole number, 1 or more.');
  if (since && until && since >= until)
    throw new UserError('--since is not before --until, so nothing can match. Swap them.');
  const filters = { sources, programs: programs.map(baseName), since, until };
  return { markers, hints, window, expect, ...filters, tools, dismiss, explain, evidence, everySession };
}

/** The names of the user's own tools. */
export const ownTools = ({ sources, programs, tools }: Settings): string[] => [
  ...new Set([...Object.keys(tools), ...programs, ...sources.map(withoutFolder)]),
];

export function inPeriod({ since, until }: Settings, time: string | undefined): boolean {
  if (!since && !until) return true;
  const at = Date.parse(time ?? '');
  return at >= (since?.getTime() ?? 0) && at < (until?.getTime() ?? Number.POSITIVE_INFINITY);
}

const withoutFolder = (source: string) => source.replace(/^\S*\//, '');

export function isWantedSource({ sources }: Pick<Settings, 'sources'>, source: string): boolean {
  const name = source.toLowerCase();
  const matches = (wanted: string) =>
    name === wanted || name.startsWith(`${wanted} `) || name.startsWith(`${wanted}__`);
  return sources.length === 0 || sources.some((wanted) => matches(withoutFolder(wanted.toLowerCase())));
}

export const isFiltered = ({ sources, programs }: Settings): boolean => sources.length + programs.length > 0;

/** Whether each filter takes one of the names by which a command or a hook goes. */
export const isWanted = ({ sources, programs }: Settings, names: string[]): boolean =>
  [sources, programs].every((wanted) => names.some((name) => isWantedSource({ sources: wanted }, name)));

/** Whether a query, as exemptions take it, names this line. */
export function namesLine(query: string, id: string, text: string): boolean {
  const plain = (words: string) => words.toLowerCase().replace(/\s+/g, ' ');
  return (
    (query.length >= 4 && id.startsWith(query.toLowerCase())) ||
    plain(text).includes(plain(query).replace(OPENING_MARKER, '').trim())
  );
}

/** `explain` also takes a source, and the ids of a finding's lines with commas between them. */
export const namesShowing = (query: string, { line, text, source }: Showing): boolean =>
  source.toLowerCase() === query.toLowerCase() ||
  query.toLowerCase().split(',').includes(line) ||
  namesLine(query, line, text);
