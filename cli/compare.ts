import type { Analysis } from '../analyzer/analysis.ts';
import type { AnalyzeOptions } from '../analyzer/analyze.ts';
import { compare } from '../analyzer/compare/compare.ts';
import { isSavedReport, readSavedReport } from '../analyzer/compare/saved.ts';
import type { Inputs } from '../analyzer/input/discover.ts';
import { jsonReport } from '../reports/json.ts';
import { terminalComparison } from '../reports/terminal/compare.ts';
import { inputNotes } from '../reports/terminal/input.ts';
import { Screen } from '../reports/terminal/screen.ts';
import { UserError } from '../text/user-error.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, reportWriter } from './writing.ts';

export interface CompareFlags extends ReportFlags {
  splitAt?: Date;
}

async function sideOf(inputs: Inputs, options: AnalyzeOptions, io: Io): Promise<Analysis> {
  const [file, other] = inputs.files;
  if (!file || other || !(await isSavedReport(file.path))) return analyzeWithProgress(inputs, options, io);
  if (options.since || options.until || options.sources) {
    throw new UserError(
      `${file.name} is a saved report, which --split-at, --since, --until and --source cannot cut. Give its transcripts.`,
    );
  }
  return readSavedReport(file.path, file.name);
}

async function bothSides(paths: string[], flags: CompareFlags, io: Io): Promise<[Analysis, Analysis]> {
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const { splitAt, since, until } = flags;
  if (splitAt) {
    if ((since && since >= splitAt) || (until && until <= splitAt))
      throw new UserError('--split-at must lie between --since and --until.');
    const inputs = await inputsOf(paths, flags, io);
    return [
      await sideOf(inputs, { ...options, until: splitAt }, io),
      await sideOf(inputs, { ...options, since: splitAt }, io),
    ];
  }
  if (paths.length !== 2) {
    throw new UserError(
      `compare takes two sides, and got ${paths.length}. Give <before> <after> (quote a glob), or cut one set in two with --split-at <date>.`,
    );
  }
  const side = async (at: number) => sideOf(await inputsOf(paths.slice(at, at + 1), flags, io), options, io);
  return [await side(0), await side(1)];
}

export async function compareCommand(paths: string[], flags: CompareFlags, io: Io): Promise<void> {
  const writeReports = await reportWriter(flags.output, paths, false, io);
  const [before, after] = await bothSides(paths, flags, io);
  const compared = { before, comparison: compare(before, after) };
  writeReports(after, { compared });
  const problems = flags.splitAt ? after.problems : [...before.problems, ...after.problems];
  if (problems.length > 0) io.stderr.write(`${inputNotes({ problems, skipped: [] }, new Screen(lookOf(io)))}\n\n`);
  io.stdout.write(flags.json ? jsonReport(after, { compared }) : terminalComparison(compared.comparison, lookOf(io)));
}
