import type { AuditOptions } from '../analyzer/audit/audit.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import { compareAudits } from '../analyzer/compare/audits.ts';
import { UserError } from '../lib/text/user-error.ts';
import { reportOfAuditComparison } from '../reports/model/audit-comparison.ts';
import { terminalOf } from '../reports/terminal/report.ts';
import type { Io } from './io.ts';
import { nextLine, readingOfAudit } from './next-line.ts';
import { analyzeOptions, configOf } from './options.ts';
import { auditWithProgress } from './reading.ts';
import { namesOf, type Side, type SideFlags, sidesOf, stepInto, warnOf } from './sides.ts';
import { lookOf, printJson, reportWriter, toShow } from './writing.ts';

async function auditOf({ inputs, period, saved }: Side, options: AuditOptions, io: Io): Promise<Audit> {
  if (!saved) return auditWithProgress(inputs, { ...options, ...period }, io);
  if ('programs' in saved.result) return saved.result;
  throw new UserError(
    `${saved.name} is a report on lines, and no audit. Drop --audit, or give what nextline audit saved.`,
  );
}

/** Transcripts are narrowed as the saved audit beside them was, or their other findings would all seem new. */
function keptBy(sides: Side[]): Pick<AuditOptions, 'sources' | 'programs'> | undefined {
  const [settings] = sides.flatMap(({ saved }) => (saved && 'programs' in saved.result ? saved.result.settings : []));
  return settings && { sources: settings.sources, programs: settings.programs };
}

export async function compareAuditsCommand(paths: string[], flags: SideFlags, io: Io): Promise<void> {
  const reports = await reportWriter(flags, paths, 'audit', io);
  const { config } = await configOf(flags, io);
  const sides = await sidesOf(paths, flags, config, io);
  const options = { ...analyzeOptions(flags, config), by: undefined, programs: flags.program, ...keptBy(sides) };
  const [old, fresh] = [await auditOf(sides[0], options, io), await auditOf(sides[1], options, io)];
  const found = { before: old, comparison: compareAudits(old, fresh), names: namesOf(sides, flags) };
  reports.write(fresh, found);
  const [after, compared] = toShow([fresh, found] as const, flags);
  const report = reportOfAuditComparison(after, compared);
  if (flags.json) {
    warnOf(report.problems, io);
    return printJson(compared.comparison, io);
  }
  const text = terminalOf(report, { ...lookOf(io), all: flags.all });
  const there = new Map([...after.findings, ...after.setAside].map((finding) => [finding.id, finding]));
  const [left] = compared.comparison.findings.flatMap(({ id }) => there.get(id) ?? []);
  const narrowed = { ...flags, source: options.sources, program: options.programs };
  io.stdout.write(text + nextLine(left && stepInto(left.id, sides[1], readingOfAudit(left, narrowed)), io));
}
