import type { Problem } from '../analysis.ts';
import type { Dismissal, Finding, FindingRow, SetAside } from '../finding.ts';
import type { Meetings, Period } from '../periods.ts';
import type { Place } from '../showing.ts';

export const AUDIT_VERSION = 1;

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
  rows: FindingRow[];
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
  /** The start of its first prompt. Null too where no row names the session. */
  title: string | null;
  /** Those of the audit's `programs` that it ran. Absent from audits of release 0.2. */
  programs?: string[];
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
  settings: {
    window: number;
    since: string | null;
    until: string | null;
    sources: string[];
    programs: string[];
    tools: string[];
    dismiss: Dismissal[];
  };
  programs: AuditedProgram[];
  hooks: AuditedHook[];
  /** In the order in which to fix them. */
  findings: Finding[];
  setAside: SetAside[];
  /** It was saved by release 0.2, which looked for fewer kinds and did not list what it set aside. */
  partial?: true;
  /** With the `by` option: the findings that each period met. */
  breakdowns?: Partial<Record<Period, { name: string; findings: Meetings[] }[]>>;
  /** All that it counts. Release 0.2 listed only those that a row names. */
  sessions: AuditedSession[];
  problems: Problem[];
  /** Files in a folder that are in no known format. */
  skipped: string[];
}
