import type { CallKind, FindingRow, HookKind } from '../finding.ts';

/** One call or run of a hook that a finding may count. Those of one kind, subject and cause make one finding. */
export interface Incident {
  kind: Exclude<CallKind, 'taught-wrong'> | HookKind;
  /** The program, or the hook's name. */
  subject: string;
  /** Of a hook: the host that ran it. */
  ofHook?: string;
  cause: string;
  /** Its index in the session's ledger. */
  event: number;
  /** The program with its verb, or the hook's event. */
  source: string;
  wasted: number;
  guided?: boolean;
  /** The forms of the lines that came through a filter. */
  forms?: string[];
  /** The argument that was refused, the program that is missing, or the filter. */
  word?: string;
  /** The command that then worked. Null when none did, and absent where no outcome is recorded. */
  recovery?: string | null;
  /** The command that a line should have named. */
  remedy?: string;
  /** The program comes with the system or is a common tool, so that the user cannot change it. */
  given?: boolean;
  /** The new try was not refused, but the host does not record how it ended. */
  unsettled?: boolean;
  /** The words are those of something that the program started, such as a script, a test or a remote command. */
  relayed?: boolean;
  /** The call only asked whether the program is there. */
  probe?: boolean;
  /** Of a slow run: its time, and the time that its agent worked in all. */
  time?: { milliseconds: number; of: number };
  row: FindingRow;
}
