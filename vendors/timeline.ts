/**
 * The neutral timeline: what one agent saw and did, in order, with nothing left of the host's own shapes.
 * Adapters produce these events, and a timeline file is a header row followed by them, one to a line.
 */

export const TIMELINE_VERSION = 1;

export interface TimelineHeader {
  type: 'timeline';
  version: typeof TIMELINE_VERSION;
  /** The harness that ran the agent, such as `claude`. */
  host: string;
  session?: string;
  /** Where the session started. */
  cwd?: string;
  /** No model chose these actions: a stand-in did what each line said. */
  rehearsal?: boolean;
  failures?: RehearsalFailure[];
}

/** Why a rehearsal failed. `line` is the id of the line at fault, and `row` the step at which it showed. */
export interface RehearsalFailure {
  fault: string;
  message: string;
  row: number;
  line?: string;
}

export interface EventBase {
  /** The 1-based line of the file that holds the event. A reader fills it in. */
  row: number;
  /** ISO 8601. */
  time?: string;
  /** Names the subagent whose timeline this belongs to. Absent for the main agent. */
  agent?: string;
  /** Equal on every copy of one record, such as the copies that a fork makes. Absent where a format never copies. */
  key?: string;
}

/** A person spoke. */
interface Prompt extends EventBase {
  type: 'prompt';
  text: string;
}

export type Action =
  | { tool: 'shell'; command: string }
  | { tool: 'read' | 'write'; paths: string[] }
  /** Searching, listing, fetching a page, keeping a to-do list. */
  | { tool: 'look' }
  /** Reads more output of the background command that `Result.task` named. */
  | { tool: 'poll'; task: string }
  | { tool: 'mcp' }
  /** Any other work, such as starting a subagent. Its output is prose, and never holds a line. */
  | { tool: 'other' };

export type Call = EventBase &
  Action & {
    type: 'call';
    /** Pairs it with its results. Ids may repeat: a result belongs to the oldest unanswered call with its id. */
    id: string;
    /** The host's name for the tool. */
    name: string;
    /** Shared by the calls of one model reply. Without it, a call after a result starts a new reply. */
    reply?: string;
    /** Where the call started. */
    cwd?: string;
    model?: string;
    /** The skill or slash command that the call uses, without a slash. */
    skill?: string;
  };

export interface Result extends EventBase {
  type: 'result';
  call: string;
  /** What the model got. */
  text: string;
  /** `denied`: a hook refused the call. `declined`: a person or a permission rule did. Absent when not recorded. */
  status?: 'ok' | 'failed' | 'denied' | 'declined';
  exit?: number;
  /** The output as recorded, where the model got only a part of it. */
  full?: string;
  /** The path at which the host saved the whole output, for the agent to read. */
  sideFile?: string;
  /** The host shortened the output before the model got it. Absent where the format cannot tell. */
  cut?: boolean;
  /** The command goes on in the background under this id, or writes to this file. */
  task?: string;
}

export interface HookOutput extends EventBase {
  type: 'hook';
  /** Such as `UserPromptSubmit`; `hook` where the host does not record which. */
  event: string;
  /** The hook's command, where the host records it. */
  by?: string;
  /** What the model got: empty when the host dropped the output. */
  text: string;
  full?: string;
  sideFile?: string;
}

/** Something that closes no window. A `reply` is the agent speaking without a call. */
export interface Notice extends EventBase {
  type: 'notice';
  kind: 'reply' | 'compaction' | 'notification';
  /** A file of instructions, such as a skill, that the host itself gave to the model. */
  loaded?: { path: string; text: string };
}

/** One run of a hook, whether or not it spoke. A figure that the host does not record is absent. */
export interface HookRun extends EventBase {
  type: 'hook-run';
  event: string;
  /** Absent where the host does not say which of an event's hooks it was. */
  by?: string;
  outcome: 'ok' | 'error' | 'denied';
  /** The length of what it said for the model, and of what the model got of that. A denial without a reason has 0. */
  characters: number;
  delivered: number;
  /** The host shortened what it said. */
  cut?: boolean;
  milliseconds?: number;
  /** Of an error: the first row that the hook printed, or `cancelled` or `timed out`. */
  error?: string;
}

export interface Tokens {
  /** All input, from the cache or not. */
  input: number;
  output: number;
}

/** Tokens spent. Those of a timeline add up, but of several with one `of`, only the last counts. */
export interface Usage extends EventBase, Tokens {
  type: 'usage';
  /** Names the reply or the running total that it measures. */
  of?: string;
  /** It is the host's own sum for the whole session with its subagents, and takes the place of all others. */
  whole?: boolean;
}

export type TimelineEvent = Prompt | Call | Result | HookOutput | Notice | HookRun | Usage;

/** A header opens a session, and the events after it belong to that session. */
export type TimelineEntry = TimelineHeader | TimelineEvent;
