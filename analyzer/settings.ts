import type { Dismissal } from './finding.ts';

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
