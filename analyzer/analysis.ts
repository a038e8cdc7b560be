import type { Tokens } from '../vendors/timeline.ts';
import type { Dismissal, Finding, Reason, SetAside } from './finding.ts';
import type { Meetings } from './periods.ts';
import type { Problem } from './read/problem.ts';
import type { ExpectRule } from './settings.ts';
import type { Channel, Place, Showing } from './showing.ts';
import type { Verdict } from './verdicts.ts';

export const ANALYSIS_VERSION = 1;

export type { Problem };

export interface Fraction {
  followed: number;
  of: number;
}

export interface Interval {
  low: number;
  high: number;
}

/** The counts over any set of showings. */
export interface Tally {
  showings: number;
  /** Sessions that hold one of the showings. */
  sessions: number;
  verdicts: Record<Verdict, number>;
  compliance: Fraction;
  /** The 95% interval of compliance, or null when there are too few sessions to tell. */
  interval: Interval | null;
  /** How often the ask was done in like windows that the line did not open. */
  baseRate: Fraction;
}

export interface Repeat {
  count: number;
  of: number;
  longestRun: number;
  stale: number;
}

export type { Reason };

export interface Unsatisfiable {
  reason: Reason;
  count: number;
  of: number;
}

export interface Line extends Tally {
  id: string;
  source: string;
  channel: Channel;
  /** That of its first showing. */
  text: string;
  /** Its text with a `<slot>` wherever its showings differ. Absent from reports of releases before 0.3. */
  template?: string;
  /** The lead ask in short: a program and verb, or `write` or `read`. Null when the line names none. */
  ask: string | null;
  /** Standing advice from git or a package manager, which `--hints` finds and a maintainer cannot change. */
  boilerplate: boolean;
  /** Advice that hangs on a condition, or only points to more. This and the next two are absent from release 0.1. */
  conditional?: boolean;
  /** How it is spelled. `marker` is `next:` and the markers given; the others are found by `--hints`. */
  form?: string;
  /** The command of the hook that first printed it, where the host records that. */
  by?: string;
  repeat: Repeat;
  unsatisfiable: Unsatisfiable | null;
  evidence: {
    first: Place;
    /** Where the longest run starts. */
    repeat: Place;
    /** The runs, calls or showings that `unsatisfiable.of` counts, and the refusal, argument or phrase at fault. */
    unsatisfiable: { detail: string; ask?: string | undefined; places: Place[] } | null;
  };
}

/** A finding about lines, with its ties to the rest of an analysis. */
export interface ReportedFinding extends Finding {
  lines: string[];
  /** The same as `subject`. */
  cause: string;
  /** The showings that it counts, as indexes of `Analysis.showings`. */
  showings: number[];
  /** Where the message counts the agent's calls, their rows. Each lies in the window of one of the showings. */
  calls: Place[];
  /** The row to open first. */
  place: Place;
}

/** A marker that makes no showing, because its text was only displayed. */
export interface LeftOut extends Place {
  text: string;
  reason: string;
}

/** One suggestion of a source, across all the menus in which it stood. */
export interface Item {
  source: string;
  /** A program and verb, or what else it asks for. */
  ask: string;
  /** As it was first shown. */
  text: string;
  /** Showings that reached the model. */
  shown: number;
  used: number;
  sessions: number;
}

export const DIMENSIONS = ['session', 'source', 'channel', 'host', 'model', 'day', 'week', 'month'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export interface Group extends Tally {
  name: string;
  /** Showings that say the same as the one before from their source. Absent from reports of releases 0.1 and 0.2. */
  repeats?: number;
  /** Only of a day, a week or a month. */
  findings?: Meetings[];
}

/** A session in one file. A subagent's file gives another with the same id. */
export interface Session {
  id: string;
  file: string;
  host: string;
  /** The folder in which it started. */
  project: string | null;
  time: string | null;
  /** The start of its first prompt. */
  title: string | null;
  calls: number;
  /** Null where the format records none. */
  tokens: Tokens | null;
  /** That of its first call, where the format records one. */
  model?: string;
  /** Why a rehearsal failed. */
  failures?: { fault: string; message: string; row: number; line?: string }[];
}

export interface Analysis {
  version: typeof ANALYSIS_VERSION;
  totals: Tally & {
    /** Transcripts read. */
    files: number;
    /** Showings from rehearsals, which are followed by construction. */
    rehearsed: number;
    /** Showings whose ask the agent did later in the same call or reply, so that it needed no line. */
    ahead: number;
  };
  /** Transcripts read, by format. */
  formats: Record<string, number>;
  settings: {
    window: number;
    hints: boolean;
    markers: string[];
    since: string | null;
    until: string | null;
    sources: string[];
    /** Absent from reports of release 0.1. */
    expect?: ExpectRule[];
    /** The user's own tools, by name. */
    tools: string[];
    dismiss: Dismissal[];
  };
  /** What to fix, most pressing first. This and `items` are absent from reports of release 0.1. */
  findings?: ReportedFinding[];
  setAside: SetAside<ReportedFinding>[];
  items?: Item[];
  channels: Group[];
  byShowingNumber: Group[];
  breakdowns: Partial<Record<Dimension, Group[]>>;
  lines: Line[];
  showings: Showing[];
  leftOut: LeftOut[];
  /** It was saved by a release before 0.3, which judged by other rules and listed nothing in `leftOut`. */
  partial?: true;
  /** Those that hold a showing, or all with the `everySession` option. Absent from reports of release 0.1. */
  sessions?: Session[];
  problems: Problem[];
  /** Files in a folder that are in no known format. */
  skipped: string[];
}
