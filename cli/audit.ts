import type { Audit } from '../analyzer/audit/result.ts';
import type { Period } from '../analyzer/periods.ts';
import type { Io } from './io.ts';
import { type NextStep, nextLine, readingOfAudit } from './next-line.ts';
import { analyzeOptions, configOf, type ReportFlags } from './options.ts';
import { auditWithProgress, inputsOf } from './reading.ts';
import { lookOf, printJson, reportWriter, toShow } from './writing.ts';

interface AuditFlags extends ReportFlags {
  by?: Period[];
}

function stepAfter({ findings: [first], setAside }: Audit, paths: string[], flags: AuditFlags): NextStep | false {
  if (first) {
    const why = 'it shows the rows behind the first finding';
    return { why, command: ['explain', first.id], paths, flags: readingOfAudit(first, flags) };
  }
  const hasMore = !flags.all && setAside.some(({ reason }) => reason !== 'dismissed');
  return hasMore && { why: 'it lists what was set aside', command: ['audit'], paths, flags, more: ['--all'] };
}

export async function auditCommand(paths: string[], flags: AuditFlags, io: Io): Promise<void> {
  const reports = await reportWriter(flags, [], 'audit', io);
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const inputs = await inputsOf(paths, flags, io);
  const found = await auditWithProgress(inputs, { ...options, by: flags.by, programs: flags.program }, io);
  reports.write(found);
  const audit = toShow(found, flags);
  if (flags.json) return printJson(audit, io);
  const { auditTerminal } = await import('../reports/terminal/report.ts');
  const text = auditTerminal(audit, { ...lookOf(io), all: flags.all });
  io.stdout.write(text + nextLine(stepAfter(audit, paths, flags), io));
}
