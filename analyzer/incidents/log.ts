import type { Step } from '../digest/digest.ts';
import { describe } from '../digest/step.ts';
import type { FindingRow } from '../finding.ts';
import { safe, safeRow } from '../safe.ts';
import type { Incident } from './incident.ts';
import type { LedgerWriter } from './ledger.ts';

/** Where the results of a session's timelines go. */
export interface IncidentLog {
  file: string;
  session: string;
  host: string;
  ledger: LedgerWriter;
  incidents: Incident[];
}

/** The row of a call, or of a hook's run. */
export function rowOf(
  { file, session }: IncidentLog,
  what: Step | Pick<Step, 'row' | 'time'>,
  outcome: string,
  next: FindingRow['next'],
): FindingRow {
  const call = 'tool' in what ? safe(describe(what), 300) : null;
  const time = what.time ? safeRow(what.time, 40) : null;
  return { file, row: what.row, session, time, call, outcome, next };
}
