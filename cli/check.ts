import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Analysis } from '../analyzer/analysis.ts';
import { assertReplaceable, baselineText, readBaseline } from '../analyzer/gate/baseline.ts';
import { check, type Limits } from '../analyzer/gate/check.ts';
import { isWantedSource } from '../analyzer/settings.ts';
import { githubAnnotations } from '../reports/github.ts';
import { jsonReport } from '../reports/json.ts';
import { markdownReport } from '../reports/markdown.ts';
import type { Extras } from '../reports/reporter.ts';
import { terminalGate } from '../reports/terminal/gate.ts';
import { shellWord } from '../shell/quote.ts';
import { oneLine } from '../text/printable.ts';
import { causeOf } from '../text/user-error.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReportFlags, sameReading } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf, reportWriter, writeFile } from './writing.ts';

const DEFAULT_BASELINE = 'nextline-baseline.json';

export interface CheckFlags extends ReportFlags, Omit<Limits, 'exempt'> {
  baseline?: string;
  updateBaseline?: boolean;
}

function acceptCommand(paths: string[], flags: CheckFlags, baseline: string): string {
  const limits = Object.entries({
    '--max-repeat': flags.maxRepeat,
    '--min-compliance': flags.minCompliance,
    '--min-showings': flags.minShowings,
  });
  const given = limits.flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)]));
  const words = [
    'nextline',
    'check',
    ...paths,
    ...sameReading(flags),
    ...given,
    '--baseline',
    baseline,
    '--update-baseline',
  ];
  return oneLine(words.map(shellWord).join(' '));
}

function printOnGitHub(text: string, analysis: Analysis, extras: Extras, isJson: boolean, io: Io): void {
  // The runner obeys commands in either stream. They are switched off around text that came from transcripts.
  const commands = isJson ? io.stderr : io.stdout;
  const token = randomUUID();
  commands.write(`::stop-commands::${token}\n`);
  io.stdout.write(text);
  commands.write(`::${token}::\n${githubAnnotations(analysis, extras)}`);
  try {
    if (io.env.GITHUB_STEP_SUMMARY) appendFileSync(io.env.GITHUB_STEP_SUMMARY, `${markdownReport(analysis, extras)}\n`);
  } catch (error) {
    io.stderr.write(`nextline: the step summary was not written: ${causeOf(error)}.\n`);
  }
}

export async function checkCommand(paths: string[], flags: CheckFlags, io: Io): Promise<void> {
  const { file = '', config } = await configOf(flags, io);
  const { baseline: configured, ...set } = config.check ?? {};
  const named = flags.baseline ?? (configured && relative(io.cwd(), resolve(dirname(file), configured)));
  const name = named ?? DEFAULT_BASELINE;
  const path = resolve(io.cwd(), name);
  const writeReports = await reportWriter(flags.output, [name], true, io);
  if (flags.updateBaseline) assertReplaceable(path, name);
  let baseline = named !== undefined && !flags.updateBaseline ? readBaseline(path, name) : undefined;

  const { maxRepeat = set.maxRepeat, minCompliance = set.minCompliance, minShowings = set.minShowings } = flags;
  const limits = {
    maxRepeat,
    minShowings,
    exempt: set.exempt,
    minCompliance: minCompliance && minCompliance > 1 ? minCompliance / 100 : minCompliance,
  };
  const analysis = await analyzeWithProgress(await inputsOf(paths, flags, io), analyzeOptions(flags, config), io);
  if (flags.updateBaseline) {
    baseline = check(analysis, limits).accepted;
    // With --source, the entries of other sources were not measured, and stay.
    const { sources } = analysis.settings;
    const earlier = sources.length > 0 && existsSync(path) ? Object.entries(readBaseline(path, name).lines) : [];
    const others = Object.fromEntries(earlier.filter(([, { source }]) => !isWantedSource({ sources }, source)));
    writeFile(name, baselineText({ ...baseline, lines: { ...others, ...baseline.lines } }), io);
  }
  const checked = { gate: check(analysis, limits, baseline), accept: acceptCommand(paths, flags, name) };
  if (flags.updateBaseline && named === undefined)
    checked.gate.notes.push(`To use the baseline, add --baseline ${name}.`);
  io.exitCode = checked.gate.passed ? 0 : 1;
  writeReports(analysis, { checked });
  const text = flags.json ? jsonReport(analysis, { checked }) : terminalGate(analysis, checked, lookOf(io));
  if (io.env.GITHUB_ACTIONS === 'true') printOnGitHub(text, analysis, { checked }, flags.json === true, io);
  else io.stdout.write(text);
}
