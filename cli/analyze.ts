import { jsonPieces } from '../reports/json.ts';
import { shellWord } from '../shell/quote.ts';
import { oneLine } from '../text/printable.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags, sameReading } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, reportWriter } from './writing.ts';

export async function analyzeCommand(paths: string[], flags: ReportFlags, io: Io): Promise<void> {
  const writeReports = await reportWriter(flags.output, [], false, io);
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const inputs = await inputsOf(paths, flags, io);
  const analysis = await analyzeWithProgress(inputs, options, io);
  writeReports(analysis);
  if (flags.json) {
    for (const piece of jsonPieces(analysis)) io.stdout.write(piece);
    return;
  }
  const { terminalReport } = await import('../reports/terminal/analysis.ts');
  const again = oneLine([...paths, ...sameReading(flags)].map(shellWord).join(' '));
  io.stdout.write(terminalReport(analysis, { ...lookOf(io), paths: again }));
}
