import type { Problem } from '../analysis.ts';
import type { Place, WindowAction } from '../showing.ts';

export const AUDIT_VERSION = 1;

/** Each kind of finding, with the title that reports give it. */
export const AUDIT_KINDS = {
  'taught-wrong': 'A file teaches a refused use',
  refused: 'Refused',
  'not-found': 'Program not found',
  'unguided-failure': 'Fails with no line',
  'line-filtered': 'Line lost in a pipe',
  'output-cut': 'Output cut by the host',
  'hook-cut': 'Hook cut by the host',
  'unexplained-denial': 'Denial with no reason',
  'hook-error': 'Hook fails',
} as const;

export type AuditKind = keyof typeof AUDIT_KINDS;

/** One call or one run of a hook that a finding counts. Its texts are masked and printable. */
export interface AuditRow extends Place {
  /** The id of one of the audit's `sessions`. */
  session: string;
  time: string | null;
  /** The command as typed. Null for a run of a hook that belongs to no call. */
  call: string | null;
  /** What came of it, such as the words of the refusal. */
  outcome: string;
  /** What the agent ran next. The command that made up for the call has the note `worked`. */
  next: WindowAction[];
  /** The file that holds the refused use, the words in which it does, and the row at which the agent read it. */
  taught?: { path: string; text: string; row: number };
}

/** Something to fix. In `message` and `fix`, backticks enclose text from a transcript. */
export interface AuditFinding {
  /** Stays the same from run to run. */
  id: string;
  kind: AuditKind;
  /** The program, or the hook in short. */
  subject: string;
  message: string;
  fix: string;
  /** The length of `rows`. */
  count: number;
  sessions: number;
  /** Calls that did no work: those refused, failed or denied, and the calls for help that followed them. */
  wasted: number;
  rows: AuditRow[];
}

/** The times that one program refused one thing. Its place is that of the first. */
export interface Refusal extends Place {
  message: string;
  count: number;
  sessions: number;
  /** Those that carried a line. */
  guided: number;
  /** Those after which the command worked within the window. Null where no outcome is recorded. */
  recovered: number | null;
  /** The commonest command that then worked. */
  recovery: string | null;
  /** A file that the agent had read, and that holds the refused use. */
  taughtBy: string | null;
  rows: AuditRow[];
}

/** A figure is null where no transcript records it. */
export interface AuditedProgram {
  name: string;
  calls: number;
  sessions: number;
  failed: number | null;
  helpCalls: number;
  /** Outputs that the host shortened. */
  cut: number | null;
  /** Calls whose output the agent filtered. */
  piped: number;
  /** Calls whose output carried a line. */
  guided: number;
  refusals: Refusal[];
}

export interface AuditedHook {
  /** Its command, or its event where the host does not record the command. */
  name: string;
  /** The name in a few words. */
  label: string;
  event: string;
  runs: number;
  sessions: number;
  /** Runs in which it said something for the model. */
  spoke: number;
  cut: number | null;
  /** The length of all that it said, and of what the model got of that. */
  characters: number;
  delivered: number;
  denials: number;
  /** Denials that gave no reason. */
  unexplained: number;
  errors: number;
  /** The sum over the runs whose time is recorded. */
  milliseconds: number | null;
}

export interface AuditedSession {
  id: string;
  host: string;
  project: string | null;
  time: string | null;
  /** The start of its first prompt. */
  title: string | null;
}

export interface Audit {
  version: typeof AUDIT_VERSION;
  totals: {
    files: number;
    sessions: number;
    /** Calls of a shell or an MCP tool that ran. */
    calls: number;
    failed: number | null;
    /** Failed calls that carried no line. */
    unguided: number | null;
    hookRuns: number | null;
  };
  settings: { window: number; since: string | null; until: string | null; sources: string[]; programs: string[] };
  programs: AuditedProgram[];
  hooks: AuditedHook[];
  /** In the order in which to fix them. */
  findings: AuditFinding[];
  /** Those that the rows of the findings and the refusals name. */
  sessions: AuditedSession[];
  problems: Problem[];
  /** Files in a folder that are in no known format. */
  skipped: string[];
}
