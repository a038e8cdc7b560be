import type { Audit } from '../../analyzer/audit/result.ts';
import { hookName } from '../../analyzer/calls/hook-name.ts';
import type { FollowedFinding } from '../../analyzer/compare/audits.ts';
import { currentAudit } from '../../analyzer/compare/upgrade.ts';
import type { FindingRow } from '../../analyzer/finding.ts';
import { isPeriod } from '../../analyzer/periods.ts';
import { plural } from '../../lib/text/printable.ts';
import type { ComparedAudit } from '../reporter.ts';
import { toolsOf, toolsOfFinding, withUnnamedRuns } from './audit-tools.ts';
import { cardOf } from './cards.ts';
import { type AuditData, type AuditSide, hookTool } from './data.ts';
import { documentOf } from './document.ts';
import { frameOf, sideFrames } from './frame.ts';
import { pack } from './packed.ts';
import { summaryOf } from './summary.ts';
import { programOf, type TakersOf, takersAmong } from './tools.ts';

function contentOf(audit: Audit, takersOf: TakersOf, followed: FollowedFinding[] = []) {
  const rows: FindingRow[] = [];
  const stored = (some: FindingRow[]) => some.map((row) => rows.push(row) - 1);
  const hooks = audit.hooks.map((hook) => ({
    ...hook,
    tools: [...takersOf(hookName(hook.name).names), hookTool(hook.label)],
  }));
  const cards = [...audit.findings, ...audit.setAside].map((finding) => ({
    ...cardOf(finding),
    quote: finding.quote ?? finding.rows[0]?.command ?? finding.rows[0]?.call ?? '',
    tools: toolsOfFinding(finding, hooks, takersOf),
    ids: [finding.id, ...followed.flatMap(({ id, aliases }) => (aliases?.includes(finding.id) ? id : []))],
    rows: stored(finding.rows),
  }));
  const programs = audit.programs.map((program) => ({
    ...program,
    refusals: program.refusals.map((refusal) => ({ ...refusal, rows: stored(refusal.rows) })),
  }));
  const { totals, sessions } = audit;
  const own = audit.settings.tools.map(programOf);
  return {
    read: plural(totals.files, 'transcript'),
    own,
    totals,
    sessions,
    cards,
    programs,
    hooks: withUnnamedRuns(hooks, audit.findings),
    rows: pack(rows),
  };
}

/** The page of `audit` and of `compare --audit`, for which `audit` is the after side. */
export function auditPage(given: Audit, compared?: ComparedAudit): string {
  const audit = currentAudit(given);
  const audits = compared ? [currentAudit(compared.before), audit] : [audit];
  const programs = audits.flatMap((each) => [...each.programs.map(({ name }) => name), ...each.settings.tools]);
  const takersOf = takersAmong(programs.map(programOf));
  const sides = sideFrames(audits, compared?.names).map((frame, at) => ({
    ...frame,
    ...contentOf(audits[at] ?? audit, takersOf, compared?.comparison.findings),
  })) as AuditData['sides'];
  const heldBy = ({ totals }: AuditSide) => `${plural(totals.calls, 'call')} in ${plural(totals.sessions, 'session')}`;
  return documentOf({
    kind: 'audit',
    title: compared ? 'comparison of audits' : 'audit',
    ...frameOf(audits),
    summary: sides.map((side) => summaryOf(side, heldBy(side))),
    tools: toolsOf(audits, sides),
    banners: [],
    sides,
    period: Object.keys(audit.breakdowns ?? {}).find(isPeriod),
    followed: compared?.comparison.findings,
  });
}
