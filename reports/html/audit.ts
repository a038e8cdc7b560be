import type { Audit, AuditedProgram } from '../../analyzer/audit/result.ts';
import { hookName } from '../../analyzer/calls/hook-name.ts';
import type { FollowedFinding } from '../../analyzer/compare/audits.ts';
import { currentAudit } from '../../analyzer/compare/upgrade.ts';
import type { Finding, FindingRow } from '../../analyzer/finding.ts';
import { isOwnTool } from '../../analyzer/findings/names.ts';
import { isPeriod } from '../../analyzer/periods.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import type { ComparedAudit } from '../reporter.ts';
import { cardOf } from './cards.ts';
import { type AuditData, type AuditSide, hookTool, type Tool } from './data.ts';
import { documentOf } from './document.ts';
import { frameOf, sideFrames } from './frame.ts';
import { pack } from './packed.ts';
import { summaryOf } from './summary.ts';
import { largestFirst, programOf, type TakersOf, takersAmong, toolChoices } from './tools.ts';

function toolsOfFinding({ kind, subject, among }: Finding, hooks: AuditSide['hooks'], takersOf: TakersOf): string[] {
  if (among !== null) return [among];
  if (kind === 'not-found') return [subject];
  const own = hooks.filter(({ name, label }) => subject === name || subject === label);
  return own.length > 0 ? [...new Set(own.flatMap(({ tools }) => tools))] : takersOf(hookName(subject).names);
}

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
  return { read: plural(totals.files, 'transcript'), own, totals, sessions, cards, programs, hooks, rows: pack(rows) };
}

/**
 * A word that stood where a command should, a shell's function or a typing error is listed among the programs too. It
 * was run in one session only, or never ran at all.
 */
function isKnownToBeProgram(
  { name, sessions, calls, refusals }: AuditedProgram,
  { findings, settings }: Audit,
): boolean {
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  const hasFinding = findings.some(({ subject, among }) => name === subject || name === among);
  return (sessions > 1 && calls > refused) || hasFinding || isOwnTool(settings.tools, name);
}

function toolsOf(audits: Audit[], sides: AuditSide[]): Tool[] {
  const known = audits.flatMap((audit) => audit.programs.filter((program) => isKnownToBeProgram(program, audit)));
  const own = audits.flatMap(({ settings }) => settings.tools);
  const [programs, hooks] = [audits.flatMap((audit) => audit.programs), sides.flatMap((side) => side.hooks)];
  const runsOf = (some: typeof hooks) => some.reduce((sum, { runs }) => sum + runs, 0);
  const offered = [...new Set([...known.map(({ name }) => name), ...own.map(programOf)])].map((name) => {
    const calls = programs.reduce((sum, program) => sum + (program.name === name ? program.calls : 0), 0);
    const runs = runsOf(hooks.filter(({ tools }) => tools.includes(name)));
    return { name, count: calls || runs, size: calls > 0 ? plural(calls, 'call') : plural(runs, 'hook run') };
  });
  const named = groupBy(
    hooks.filter(({ name, event }) => name !== event),
    ({ label }) => hookTool(label),
  );
  const ofHooks = [...named].map(([name, same]) => ({ name, count: runsOf(same), size: plural(runsOf(same), 'run') }));
  return toolChoices(offered, largestFirst(ofHooks), own);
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
