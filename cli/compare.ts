import { basename } from 'node:path';
import type { Analysis } from '../analyzer/analysis.ts';
import type { AnalyzeOptions } from '../analyzer/analyze.ts';
import { compare } from '../analyzer/compare/compare.ts';
import type { Circumstance } from '../analyzer/compare/comparison.ts';
import { type Grading, type Run, runsOf, trialGrading } from '../analyzer/compare/runs.ts';
import { isBinding } from '../analyzer/gate/binding.ts';
import { settingsOf } from '../analyzer/options.ts';
import { inPeriod } from '../analyzer/settings.ts';
import { UserError } from '../lib/text/user-error.ts';
import { sideSummaries } from '../reports/compare-section.ts';
import { terminalComparison } from '../reports/terminal/compare.ts';
import type { Io } from './io.ts';
import { nextLine } from './next-line.ts';
import { analyzeOptions, configOf } from './options.ts';
import { analyzeWithProgress } from './reading.ts';
import { namesOf, type Side, type SideFlags, sidesOf, stepInto, warnOf } from './sides.ts';
import { checkReportPaths, lookOf, printJson, reportWriter, toShow } from './writing.ts';

export interface CompareFlags extends SideFlags, Partial<Grading> {
  across?: Circumstance[];
}

function gradingOf(sides: Side[], { outcome, task }: CompareFlags): Grading | undefined {
  if (outcome) return { outcome, task };
  const [before, after] = sides.map(({ inputs, saved }) => !saved && trialGrading(inputs.files));
  if (before && after) return { ...before, task: task ?? before.task };
  if (task)
    throw new UserError('--task pairs up the outcomes of runs. Say where they are with --outcome <file:field>.');
  return undefined;
}

async function analysisOf({ inputs, period, saved }: Side, options: AnalyzeOptions, io: Io): Promise<Analysis> {
  if (!saved) return analyzeWithProgress(inputs, { ...options, ...period }, io);
  if ('programs' in saved.result)
    throw new UserError(`${saved.name} is a saved audit. Add --audit to follow its findings.`);
  return saved.result;
}

async function readSide(side: Side, options: AnalyzeOptions, grading: Grading | undefined, io: Io) {
  const analysis = await analysisOf(side, { ...options, everySession: grading !== undefined }, io);
  const {
    label,
    inputs,
    period: { since, until },
  } = side;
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
  const reports = await reportWriter(flags, paths, 'analysis', io);
  const { config } = await configOf(flags, io);
  const options = { ...analyzeOptions(flags, config), evidence: reports.evidence };
  const sides = await sidesOf(paths, flags, config, io);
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
  const runs: [Run[], Run[]] | undefined = old.runs && fresh.runs && [old.runs, fresh.runs];
  const found = {
    before: old.analysis,
    comparison: compare(old.analysis, fresh.analysis, { across: flags.across, by: flags.by, runs }),
    runs,
    names: namesOf(sides, flags),
  };
  reports.write(fresh.analysis, { compared: found });
  const [after, { before, comparison }] = toShow([fresh.analysis, found] as const, flags);
  warnOf(flags.splitAt ? after.problems : [...before.problems, ...after.problems], io);
  if (flags.json) return printJson(comparison, io);
  const [left] = after.findings ?? [];
  const text = terminalComparison(comparison, sideSummaries(before, after), { ...lookOf(io), all: flags.all });
  io.stdout.write(text + nextLine(left && stepInto(left.id, sides[1], flags), io));
}
