// A digest is what is found in one file, as plain data with its credentials masked. Judging it needs nothing else.
import type { Call, Result, Tokens } from '../../vendors/timeline.ts';
import type { Session } from '../analysis.ts';
import type { Alias } from '../calls/aliases.ts';
import type { FoundLine } from '../lines/find.ts';
import type { Reading } from '../read/transcript.ts';
import type { Settings } from '../settings.ts';
import type { Details } from './details.ts';

/** Each holds all that the one before it does: timelines with a line, every timeline, and what the audit needs. */
export const DEPTHS = ['lines', 'sessions', 'details'] as const;

/** All that a digest depends on, beside the file. */
export interface Scope {
  /** Regular expressions for further markers. */
  markers: string[];
  hints: boolean;
  depth: (typeof DEPTHS)[number];
}

export function scopeOf({ markers, hints, audit, everySession }: Settings): Scope {
  if (audit) return { markers, hints, depth: 'details' };
  return { markers, hints, depth: everySession ? 'sessions' : 'lines' };
}

/** A call with its outcome, or a prompt. Outputs are not kept. */
export interface Step {
  tool: Call['tool'] | 'prompt';
  row: number;
  time: string | undefined;
  name: string;
  /** The command, or the paths one to a line. */
  text: string;
  skill: string | undefined;
  cwd: string;
  model: string | undefined;
  /** Steps of one reply share it. */
  reply: number;
  /** How many times the model had spoken or called before this step. */
  acts: number;
  status: Result['status'];
  exit: number | undefined;
  /** The rows of its output that may say that it was refused. They are looked for from the first delivered line on. */
  complaints: string[] | undefined;
  /** The other ways in which the user's tools are run. A digest holds none: they are set before it is judged. */
  aliases?: Alias[];
}

/** A call or a hook whose output holds a line. That output may arrive in several reads. */
export interface Origin {
  /** The index of the call's step. */
  step?: number;
  event?: string;
  /** The hook's command. */
  by?: string;
}

/** A showing where it was found, before its source and asks are worked out. */
export interface FoundShowing extends FoundLine {
  /** An index of `origins`. */
  origin: number;
  /** A hash of its text before any masking, by which repeats are told. */
  exact: number;
  /** The first and last part of its call that it can come from, where the call echoed rows between its parts. */
  stretch?: [number, number];
  delivered: boolean;
  row: number;
  time: string | undefined;
  key: string | undefined;
  /** How many steps, and how many acts of the model, came before it. */
  at: number;
  acts: number;
}

/** What one agent saw and did. */
export interface TimelineDigest {
  /** Absent for the main agent. */
  agent?: string;
  steps: Step[];
  origins: Origin[];
  showings: FoundShowing[];
  details?: Details;
}

export interface SessionDigest {
  host: string;
  /** Absent where the file has none, or a redacted one. */
  id?: string;
  cwd?: string;
  rehearsal?: boolean;
  failures?: Session['failures'];
  /** The time of its first event. */
  time?: string;
  /** The start of its first prompt. */
  title?: string;
  /** Those of all its agents in this file. Absent where the format records none. */
  tokens?: Tokens;
  /** For each reply that has a key: a hash that is equal for its copies, its input and its output. Packed, as they are many. */
  replies: Float64Array;
  calls: number;
  /** That of its first call that names one. */
  model?: string;
  timelines: TimelineDigest[];
}

export interface Digest extends Reading {
  sessions: SessionDigest[];
}
