import type { Verdict } from './verdicts.ts';

export type Channel = 'verb' | 'hook';

export interface Place {
  /** Opens from the working directory. `-` is standard input. */
  file: string;
  /** 1-based. */
  row: number;
}

interface ReportedAsk {
  kind: 'run' | 'write' | 'read' | 'flag' | 'tool' | 'skill';
  text: string;
  lead: boolean;
  done: boolean;
}

/** One suggestion: a row of a showing's text that asks for something. */
export interface Item {
  /** Its program and verb, flag, tool or skill; or `write` or `read`. */
  ask: string;
  text: string;
  /** It was done within the window, also after another item. */
  used: boolean;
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
  /** The command of the hook that printed it, where the host records that. */
  by?: string;
  verdict: Verdict;
  /** The agent did the ask later in the same call or reply, before it could have read the line. The verdict is `moot`. */
  ahead?: true;
  /** The agent ran the stopped command again with its check switched off: where, and the flag or variable. */
  bypassed?: { row: number; with: string };
  /** The reason for the verdict, as a sentence. */
  why: string;
  /** The call that did the ask, else the window's first command. */
  following: string | null;
  followingRow: number | null;
  commandsBefore: number | null;
  /** Null when there is no following command, or its outcome is not recorded. */
  succeeded: boolean | null;
  asks: ReportedAsk[];
  /** The suggestions of a menu. Absent where only one row asks for something. */
  items?: Item[];
  /** Set where its call printed it for several things, each with its own path or id: how many. */
  copies?: number;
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
  /** With the `evidence` option, and for the lines that `explain` names. */
  actions?: WindowAction[];
  /** As `actions`: the call that printed it, which is null for a hook, and the rows of output on each side of it. */
  printed?: { call: string | null; before: string; after: string };
}
