import type { Audit, AuditFinding, AuditKind } from '../../analyzer/audit/result.ts';
import { KINDS } from '../../analyzer/findings/kinds.ts';
import { plural } from '../../lib/text/printable.ts';
import type { AuditData } from './data.ts';
import { documentOf } from './document.ts';
import { pack } from './packed.ts';

const DESCRIBED: AuditKind[] = ['line-filtered', 'output-cut', 'hook-cut', 'unexplained-denial'];

function cardOf({ id, kind, subject, message, fix, sessions, wasted, rows }: AuditFinding): AuditData['cards'][number] {
  return {
    id,
    title: KINDS[kind].title,
    message,
    fix,
    quote: rows[0]?.call ?? '',
    reach: [plural(sessions, 'session'), ...(wasted > 0 ? [plural(wasted, 'wasted call')] : [])].join(', '),
    tools: [subject],
    rows: pack(rows),
    verbatim: !DESCRIBED.includes(kind),
  };
}

/** The page of `audit`. */
export function auditPage({ totals, programs, hooks, findings, sessions, problems, skipped }: Audit): string {
  const cards = findings.map(cardOf);
  const read = `Where agents lacked a line that says what to run next, in ${plural(totals.files, 'transcript')}.`;
  const frame = { title: 'audit', summary: [read], banners: [], problems, skipped };
  return documentOf({ kind: 'audit', ...frame, totals, programs, hooks, sessions, cards }, cards);
}
