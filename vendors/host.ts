import type { Action, Result, Tokens } from './timeline.ts';

export interface Question {
  text: string;
  /** The short label that the host shows beside it. */
  label: string;
  /** Absent where nobody answered, as when the question timed out. */
  answer?: string | undefined;
  /** What the owner wrote besides. */
  note?: string | undefined;
}

export interface ToolCall {
  id: string;
  /** The host's name for the tool. */
  name: string;
  action: Action;
  /** Where it runs. */
  cwd: string;
  /** What it asks the owner, with the answers once it has returned. */
  questions: Question[];
  /** The subagent that makes it. */
  agent?: string | undefined;
  model?: string | undefined;
  /** Gives what the calls of one model reply share, where the host's transcript tells by now. */
  reply?: (() => string | undefined) | undefined;
}

export interface ToolResult extends Pick<Result, 'full' | 'sideFile' | 'cut'> {
  /** What the model gets. */
  text: string;
  /** Absent where the host does not tell. */
  status?: 'ok' | 'failed' | undefined;
  exit?: number | undefined;
  /** The id, or the file, of a command that goes on in the background. */
  task?: string | undefined;
  pid?: number | undefined;
}

interface Subagent {
  agent?: string | undefined;
  agentType?: string | undefined;
  message: string;
}

/** What happened, with nothing left of the host's own shapes. */
export interface Events {
  /** `fresh`: the context has been emptied or compacted. */
  start: { fresh: boolean };
  /** `compactions` counts them, for a host that has no event for one. `answers` are to questions that did not wait. */
  prompt: { text: string; fromPerson: boolean; compactions?: () => number; answers?: Question[] | undefined };
  beforeTool: { call: ToolCall };
  /** A skill is about to run a command of its own, which is no call of the model's. */
  skillCommand: { call: ToolCall };
  afterTool: { call: ToolCall; result: ToolResult };
  subagentStart: { agent: string; agentType: string };
  /** A subagent is about to hand in its report, and can still be sent back. */
  subagentReport: Subagent & { again: boolean };
  subagentStop: Subagent & { agent: string; tokens: () => Tokens | undefined };
  /** Something that the adapter does not understand. `isCommand`: it may run a command that the doors cannot see. */
  unclear: { what: string; isCommand: boolean };
  /** `again`: a hook has blocked this stop before. `busy` and `wakes` are absent where the host does not tell. */
  stop: { again: boolean; busy?: boolean | undefined; wakes?: boolean | undefined };
}

export type HookEvent = { [Kind in keyof Events]: { kind: Kind } & Events[Kind] }[keyof Events];

/** One payload, read. A host can report two events in one. */
export interface Delivery {
  /** The host's name for the event. */
  name: string;
  /** The name under which its transcripts are read to hold a reply to this event. A line's id is made from it. */
  recordedAs: string;
  session: string;
  cwd: string | undefined;
  events: HookEvent[];
}

export interface Reply {
  /** For the model to read. */
  context?: string;
  /** Stops the call, or the agent from stopping, and tells the model why. */
  refuse?: string;
  /** The call needs a person's approval. */
  ask?: string;
  /** For the person. No model sees it. */
  notice?: string;
}

export type Payload = Record<string, unknown>;

/** One of nextline's hooks in a host's settings. */
export interface Installed {
  event: string;
  command: string;
  /** The user's own command does more than run nextline. */
  isMixed: boolean;
  /** The hook's own entry, and the group that holds it, with the place of each in its list. */
  hook: Payload;
  group: Payload;
  at: [group: number, hook: number];
}

/** What `doctor` found in a host's project settings. */
export interface Installation {
  /** The folder whose settings these are. */
  root: string;
  settings: Payload;
  installed: Installed[];
  env: NodeJS.ProcessEnv;
  /** The settings in another JSON file. Empty if it is absent or broken. */
  read(file: string): Payload;
}

export type Liberty = 'comment' | 'trailing comma' | 'byte order mark';

/** How one product's hooks are heard and answered. */
export interface Adapter {
  title: string;
  /** The variable that tells a hook in which folder the session started. */
  startVariable?: string;
  read(payload: Payload): Delivery;
  /** The host's JSON for a reply to the event of this name. */
  write(name: string, reply: Reply): Payload;
  /** Whether a hook can hand a call to a person. */
  canAsk: boolean;
  /** Whether a reply to a subagent's start reaches the subagent. */
  canBrief: boolean;
  /** A reply to a prompt does not reach the model. */
  ignoresPromptReply?: true;
  /** How many bytes of context are sure to arrive whole. */
  contextLimit: number;
  /** How a command can tell that this host's agent runs it. */
  shell: {
    marker: string;
    /** Variables that hold the session's id, the best first. */
    session: string[];
  };
}

/** A product that runs another's hooks, with payloads of its own. */
export interface Guest extends Adapter {
  name: string;
  /** Its payload under the host's names. Undefined for a payload that is not this product's. */
  claim(payload: Payload): Payload | undefined;
}

export interface Host extends Adapter {
  /** The first that claims a payload gets it. */
  guests?: Guest[];
  install: {
    /** Relative to the project. */
    file: string;
    /** The first is the start of a session. */
    events: string[];
    /** Events for the doors on which older versions trip. They go in a file that is not committed. */
    newer?: { file: string; events: string[]; program: string; since: string };
    /** The key under which a hook has its command for Windows, if the host has one. */
    windowsKey?: string;
    /** The payloads of a prompt and of a call to the command `probe`, for `doctor` to send. */
    probes(cwd: string): Payload[];
    /** One minute, in the host's unit. */
    timeout: number;
    /** What it accepts beyond plain JSON. With anything else, it throws the whole file away. */
    accepts: Liberty[];
    /** In a linked worktree, it reads the settings of the main one. */
    readsMainTree?: boolean;
    /** What the user must still do. */
    afterwards: string;
    /** Why the host would not run the hooks, each with its fix. */
    obstacles(installation: Installation): string[];
  };
}
