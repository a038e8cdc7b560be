import { auditInputs } from '../analyzer/audit/audit.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { oneLine } from '../lib/text/printable.ts';
import { jsonPieces } from '../reports/json.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags, sameReading } from './options.ts';
import { inputsOf, withProgress } from './reading.ts';
import { checkReportPaths, lookOf, writeFile } from './writing.ts';

interface AuditFlags extends ReportFlags {
  program?: string[];
}

async function reportsFor(files: string[] | undefined) {
  if (!files) return [];
  const { auditReporterFor } = await import('../reports/audit/by-extension.ts');
  return files.map((file) => ({ file, reporter: auditReporterFor(file) }));
}

export async function auditCommand(paths: string[], flags: AuditFlags, io: Io): Promise<void> {
  const reports = await reportsFor(flags.output);
  await checkReportPaths(flags.output, [], io);
  const { program: programs = [] } = flags;
  const options = { ...analyzeOptions(flags, (await configOf(flags, io)).config), programs };
  const inputs = await inputsOf(paths, flags, io);
  const audit = await withProgress(io, (onProgress) => auditInputs(inputs, { ...options, onProgress }));
  for (const { file, reporter } of reports) writeFile(file, reporter(audit), io);
  if (flags.json) {
    for (const piece of jsonPieces(audit)) io.stdout.write(piece);
    return;
  }
  const { auditTerminal } = await import('../reports/audit/terminal.ts');
  const words = [...paths, ...sameReading(flags), ...programs.flatMap((name) => ['--program', name])];
  const hasPage = reports.some(({ file }) => /\.html?$/i.test(file));
  const again = hasPage ? undefined : oneLine(words.map(shellWord).join(' '));
  io.stdout.write(auditTerminal(audit, { ...lookOf(io), paths: again }));
}
