import type { Analysis } from '../analyzer/analysis.ts';
import type { Io } from './io.ts';
import { type NextStep, nextLine } from './next-line.ts';
import { analyzeOptions, configOf, type ReportFlags } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, printJson, reportWriter, toShow } from './writing.ts';

function stepAfter({ findings = [], totals }: Analysis, paths: string[], flags: ReportFlags): NextStep | false {
  const [first] = findings;
  if (first) return { why: 'it shows the rows behind the first finding', command: ['explain', first.id], paths, flags };
  const why = 'it finds where a line would have helped, such as after a refused command';
  return !totals.rehearsed && { why, command: ['audit'], paths, flags: { ...flags, hints: false } };
}

export async function analyzeCommand(paths: string[], flags: ReportFlags, io: Io): Promise<void> {
  const reports = await reportWriter(flags, [], 'analysis', io);
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const inputs = await inputsOf(paths, flags, io);
  const found = await analyzeWithProgress(inputs, { ...options, evidence: reports.evidence }, io);
  reports.write(found);
  const analysis = toShow(found, flags);
  if (flags.json) return printJson(analysis, io);
  const { terminalReport } = await import('../reports/terminal/report.ts');
  const text = terminalReport(analysis, { ...lookOf(io), all: flags.all });
  io.stdout.write(text + nextLine(stepAfter(analysis, paths, flags), io));
}
