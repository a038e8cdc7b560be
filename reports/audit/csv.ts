import type { Audit, AuditFinding, AuditRow } from '../../analyzer/audit/result.ts';
import { cell } from '../csv.ts';

const COLUMNS: Record<string, (row: AuditRow, finding: AuditFinding) => string | number | null | undefined> = {
  finding: (_, { id }) => id,
  kind: (_, { kind }) => kind,
  subject: (_, { subject }) => subject,
  file: ({ file }) => file,
  row: ({ row }) => row,
  session: ({ session }) => session,
  time: ({ time }) => time,
  call: ({ call }) => call,
  outcome: ({ outcome }) => outcome,
  worked: ({ next }) => next.find(({ note }) => note === 'worked')?.text,
  taughtBy: ({ taught }) => taught?.path,
  fix: (_, { fix }) => fix,
};

/** One row for each call or run of a hook that a finding counts. */
export function auditCsv({ findings }: Audit): string {
  const rows = findings.flatMap((finding) =>
    finding.rows.map((row) => Object.values(COLUMNS).map((column) => cell(column(row, finding)))),
  );
  return [Object.keys(COLUMNS), ...rows].map((row) => `${row.join(',')}\n`).join('');
}
