import type { Step } from '../digest/digest.ts';
import { describe } from '../digest/step.ts';
import { safe, safeRow } from '../safe.ts';
import type { Incident } from './incident.ts';
import type { LedgerWriter } from './ledger.ts';
import type { AuditRow } from './result.ts';

/** Where the results of a session's timelines go. */
export interface Books {
  file: string;
  session: string;
  ledger: LedgerWriter;
  incidents: Incident[];
}

/** The row of a call, or of a hook's run. */
export function rowOf(
  { file, session }: Books,
  what: Step | Pick<Step, 'row' | 'time'>,
  outcome: string,
  next: AuditRow['next'],
): AuditRow {
  const call = 'tool' in what ? safe(describe(what), 300) : null;
  return { file, row: what.row, session, time: what.time ? safeRow(what.time, 40) : null, call, outcome, next };
}
