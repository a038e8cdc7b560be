import type { Place, WindowAction } from './showing.ts';

/** Why the fault lies with a line, and not with the agents that were shown it. */
export type Reason = 'rejected' | 'argument-never-carried' | 'out-of-reach';
export type LineKind = Reason | 'repeat' | 'undelivered' | 'unfollowed' | 'unused' | 'unverifiable' | 'bypassed';
export type CallKind =
  'taught-wrong' | 'refused' | 'not-found' | 'unguided-failure' | 'line-filtered' | 'output-cut' | 'polling';
export type HookKind = 'hook-cut' | 'unexplained-denial' | 'hook-error' | 'hook-slow';
export type FindingKind = LineKind | CallKind | HookKind;

/** One showing, call or run of a hook that a finding counts. Its texts are masked and printable. */
export interface FindingRow extends Place {
  /** The id of one of the result's `sessions`. */
  session: string;
  time: string | null;
  /** The command as typed, or the verb that printed a line. Null for a run of a hook that belongs to no call. */
  call: string | null;
  /** The command of that call which the row is about, where the call holds more or was cut. */
  command?: string;
  /** What came of it, such as the words of the refusal. */
  outcome: string;
  /** What the agent ran next. The command that made up for the call has the note `worked`. */
  next: WindowAction[];
  /** The file that holds the refused use, the words in which it does, and the row at which the agent read it. */
  taught?: { path: string; text: string; row: number };
}

/** One cause to fix. In `message` and `fix`, backticks enclose text from a transcript. */
export interface Finding {
  /** Stays the same from run to run. */
  id: string;
  kind: FindingKind;
  /** The verb, program or hook that has to change. */
  subject: string;
  message: string;
  fix: string;
  /** The length of `rows`. */
  count: number;
  /** How many sessions met it. */
  sessions: number;
  /** Calls that did no work: those refused, failed or denied, the calls for help that followed them, and polls. */
  wasted: number;
  /** The time that it cost, where the rows record that. */
  milliseconds: number | null;
  /** The times of its first and last row. */
  first: string | null;
  last: string | null;
  /** The program whose sessions could have met it. Null where any session could. */
  among: string | null;
  rows: FindingRow[];
  /** The ids of the lines that it touches, the worst first. */
  lines?: string[];
  /** The template of the first of them. */
  quote?: string;
  /** Those of the audit's `hooks` whose runs it counts. */
  hooks?: { event: string; name: string }[];
}

export type SetAsideReason = 'dismissed' | 'one-session' | 'too-rare' | 'no-harm' | 'not-its-own' | 'no-remedy';

/** What fell below the bar of evidence, or was dismissed. */
export type SetAside<Found extends Finding = Finding> = Found & {
  reason: SetAsideReason;
  /** The user's words in `dismiss`. */
  why?: string;
};

export interface Dismissal {
  /** A finding's id. */
  finding: string;
  why?: string;
}
