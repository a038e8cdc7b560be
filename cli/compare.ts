import { basename } from 'node:path';
import type { Analysis } from '../analyzer/analysis.ts';
import type { AnalyzeOptions } from '../analyzer/analyze.ts';
import { compare } from '../analyzer/compare/compare.ts';
import type { Circumstance } from '../analyzer/compare/comparison.ts';
import { type Grading, type Run, runsOf, trialGrading } from '../analyzer/compare/runs.ts';
import { isSavedReport, readSavedReport } from '../analyzer/compare/saved.ts';
import { isBinding } from '../analyzer/gate/binding.ts';
import type { Inputs } from '../analyzer/read/discover.ts';
import { inPeriod, settingsOf } from '../analyzer/settings.ts';
import { UserError } from '../lib/text/user-error.ts';
import { wantsEvidence } from '../reports/evidence.ts';
import { jsonReport } from '../reports/json.ts';
import { terminalComparison } from '../reports/terminal/compare.ts';
import { inputNotes } from '../reports/terminal/input.ts';
import { Screen } from '../reports/terminal/screen.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { checkReportPaths, lookOf, reportWriter } from './writing.ts';

export interface CompareFlags extends ReportFlags, Partial<Grading> {
  splitAt?: Date;
  across?: Circumstance[];
}

/** Where one side comes from. */
interface Given extends Pick<AnalyzeOptions, 'since' | 'until'> {
  label: 'before' | 'after';
  inputs: Inputs;
}

async function givenSides(paths: string[], flags: CompareFlags, io: Io): Promise<[Given, Given]> {
  const { splitAt, since, until } = flags;
  if (splitAt && ((since && since >= splitAt) || (until && until <= splitAt)))
    throw new UserError('--split-at must lie between --since and --until.');
  if (!splitAt && paths.length !== 2) {
    throw new UserError(
      `compare takes two sides, and got ${paths.length}. Give <before> <after> (quote a glob), or cut one set in two with --split-at <date>.`,
    );
  }
  if (!splitAt && paths.every((path) => path === '-'))
    throw new UserError('Standard input can be only one of the sides. Give a path for the other.');
  const first = await inputsOf(splitAt ? paths : paths.slice(0, 1), flags, io);
  const second = splitAt ? first : await inputsOf(paths.slice(1), flags, io);
  return [
    { label: 'before', inputs: first, since, until: splitAt ?? until },
    { label: 'after', inputs: second, since: splitAt ?? since, until },
  ];
}

function gradingOf(sides: Given[], { outcome, task }: CompareFlags): Grading | undefined {
  if (outcome) return { outcome, task };
  const [before, after] = sides.map(({ inputs }) => trialGrading(inputs.files));
  if (before && after) return { ...before, task: task ?? before.task };
  if (task)
    throw new UserError('--task pairs up the outcomes of runs. Say where they are with --outcome <file:field>.');
  return undefined;
}

async function analysisOf({ inputs, since, until }: Given, options: AnalyzeOptions, io: Io): Promise<Analysis> {
  const [file, other] = inputs.files;
  if (!file || other || !(await isSavedReport(file.path)))
    return analyzeWithProgress(inputs, { ...options, since, until }, io);
  if (since || until || options.sources || options.everySession) {
    throw new UserError(
      `${file.name} is a saved report, which --split-at, --since, --until, --source and --outcome cannot be used on. Give its transcripts.`,
    );
  }
  return readSavedReport(file.path, file.name);
}

async function readSide(side: Given, options: AnalyzeOptions, grading: Grading | undefined, io: Io) {
  const analysis = await analysisOf(side, { ...options, everySession: grading !== undefined }, io);
  const { label, inputs, since, until } = side;
  if (!grading) {
    // A side without lines is a control, but an empty period is more likely a wrong date.
    if (analysis.lines.some(isBinding) || !(since || until)) return { analysis };
    throw new UserError(
      `The ${label} side holds no line in its period, boilerplate aside, so there is nothing to compare. Check the dates.`,
    );
  }
  const { runs: all, problems } = runsOf(inputs.files, analysis.sessions ?? [], grading);
  const period = settingsOf({ since, until });
  const runs = all.filter(({ time }) => inPeriod(period, time ?? undefined));
  if (runs.length > 0) return { analysis: { ...analysis, problems: [...analysis.problems, ...problems] }, runs };
  throw new UserError(
    `The ${label} side has no run with a ${grading.outcome.file} beside its transcript. Check the name, the path and any dates.`,
  );
}

export async function compareCommand(paths: string[], flags: CompareFlags, io: Io): Promise<void> {
  const writeReports = await reportWriter(flags.output, paths, false, io);
  const { config } = await configOf(flags, io);
  const options = { ...analyzeOptions(flags, config), evidence: wantsEvidence(flags.output) };
  const sides = await givenSides(paths, flags, io);
  const grading = gradingOf(sides, flags);
  const graded = sides
    .flatMap(({ inputs }) => inputs.files)
    .filter(({ path }) => basename(path) === grading?.outcome.file);
  await checkReportPaths(
    flags.output,
    graded.map(({ path }) => path),
    io,
  );
  const old = await readSide(sides[0], options, grading, io);
  const fresh = await readSide(sides[1], options, grading, io);
  const [before, after] = [old.analysis, fresh.analysis];
  const runs: [Run[], Run[]] | undefined = old.runs && fresh.runs && [old.runs, fresh.runs];
  const comparison = compare(before, after, { across: flags.across, runs });
  const compared = { before, comparison, runs, names: flags.splitAt ? undefined : (paths as [string, string]) };
  writeReports(after, { compared });
  const problems = flags.splitAt ? after.problems : [...before.problems, ...after.problems];
  if (problems.length > 0) io.stderr.write(`${inputNotes({ problems, skipped: [] }, new Screen(lookOf(io)))}\n\n`);
  io.stdout.write(flags.json ? jsonReport(after, { compared }) : terminalComparison(comparison, lookOf(io)));
}
