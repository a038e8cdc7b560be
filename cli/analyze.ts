import { shellWord } from '../lib/shell/quote.ts';
import { oneLine } from '../lib/text/printable.ts';
import { wantsEvidence } from '../reports/evidence.ts';
import { jsonPieces } from '../reports/json.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags, sameReading } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, reportWriter } from './writing.ts';

export async function analyzeCommand(paths: string[], flags: ReportFlags, io: Io): Promise<void> {
  const writeReports = await reportWriter(flags.output, [], false, io);
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const inputs = await inputsOf(paths, flags, io);
  const analysis = await analyzeWithProgress(inputs, { ...options, evidence: wantsEvidence(flags.output) }, io);
  writeReports(analysis);
  if (flags.json) {
    for (const piece of jsonPieces(analysis)) io.stdout.write(piece);
    return;
  }
  const { terminalReport } = await import('../reports/terminal/analysis.ts');
  const typed = (words: string[]) => oneLine(words.map(shellWord).join(' '));
  const again = {
    paths: typed([...paths, ...sameReading(flags)]),
    auditPaths: typed(flags.allProjects ? ['--all-projects'] : paths),
  };
  io.stdout.write(terminalReport(analysis, { ...lookOf(io), ...again }));
}
