import type { Verdict } from './verdicts.ts';

export const ANALYSIS_VERSION = 1;

export type Channel = 'verb' | 'hook';

export interface Place {
  /** Opens from the working directory. `-` is standard input. */
  file: string;
  /** 1-based. */
  row: number;
}

export interface Problem extends Place {
  message: string;
}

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

export interface ReportedAsk {
  kind: 'run' | 'write' | 'read';
  text: string;
  lead: boolean;
  done: boolean;
}

/** One of the agent's actions in a window. */
export interface WindowAction {
  row: number;
  text: string;
  /** Such as "look-around" or "did the ask". */
  note: string;
}

export interface Showing extends Place {
  /** The id of its line. */
  line: string;
  text: string;
  source: string;
  channel: Channel;
  verdict: Verdict;
  /** The reason for the verdict, as a sentence. */
  why: string;
  /** The call that did the ask, else the window's first command. */
  following: string | null;
  followingRow: number | null;
  commandsBefore: number | null;
  /** Null when there is no following command, or its outcome is not recorded. */
  succeeded: boolean | null;
  asks: ReportedAsk[];
  /** 1 for the first showing of this line in its timeline. */
  number: number;
  /** Its place in a run of identical showings from its source: 13 for the 13th in a row. */
  run: number;
  host: string;
  session: string;
  /** Null for the main agent. */
  agent: string | null;
  model: string | null;
  time: string | null;
  /** The rows after which the base rate's windows open. A timeline's first showing of a line carries them. */
  likeWindows?: { followed: number[]; not: number[] };
  /** Set when a stand-in acted, and no model. */
  rehearsal?: true;
  /** Only for the lines that the `explain` option names. */
  actions?: WindowAction[];
}

export interface Repeat {
  count: number;
  of: number;
  longestRun: number;
  stale: number;
}

export type Reason = 'rejected' | 'argument-never-carried' | 'out-of-reach';

export interface Unsatisfiable {
  reason: Reason;
  count: number;
  of: number;
}

export interface Line extends Tally {
  id: string;
  source: string;
  channel: Channel;
  text: string;
  /** The lead ask in short: a program and verb, or `write` or `read`. Null when the line names none. */
  ask: string | null;
  /** Standing advice from git or a package manager, which `--hints` finds and a maintainer cannot change. */
  boilerplate: boolean;
  repeat: Repeat;
  unsatisfiable: Unsatisfiable | null;
  evidence: {
    first: Place;
    /** Where the longest run starts. */
    repeat: Place;
    /** The runs, calls or showings that `unsatisfiable.of` counts, and the refusal, argument or phrase at fault. */
    unsatisfiable: { detail: string; places: Place[] } | null;
  };
}

export const DIMENSIONS = ['session', 'source', 'channel', 'host', 'model', 'day'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export interface Group extends Tally {
  name: string;
}

export interface Analysis {
  version: typeof ANALYSIS_VERSION;
  totals: Tally & {
    /** Transcripts read. */
    files: number;
    /** Showings from rehearsals, which are followed by construction. */
    rehearsed: number;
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
  };
  channels: Group[];
  byShowingNumber: Group[];
  breakdowns: Partial<Record<Dimension, Group[]>>;
  lines: Line[];
  showings: Showing[];
  problems: Problem[];
  /** Files in a folder that are in no known format. */
  skipped: string[];
}
