// What `check` and `rehearse` share: holding an analysis to the limits and a baseline, and saying the result.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Analysis } from '../analyzer/analysis.ts';
import { assertReplaceable, type Baseline, baselineText, readBaseline } from '../analyzer/gate/baseline.ts';
import type { Measured } from '../analyzer/gate/charges.ts';
import { assertSameSettings, checkEach, type Gate, type Limits } from '../analyzer/gate/check.ts';
import { isWantedSource } from '../analyzer/settings.ts';
import type { Config } from '../config/schema.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { oneLine } from '../lib/text/printable.ts';
import { causeOf } from '../lib/text/user-error.ts';
import { githubAnnotations } from '../reports/gate/annotations.ts';
import type { Checked } from '../reports/gate/checked.ts';
import { markdownReport } from '../reports/markdown.ts';
import type { Io } from './io.ts';
import type { ReportFlags } from './options.ts';
import { reportWriter, writeFile } from './writing.ts';

export interface GateFlags extends ReportFlags, Omit<Limits, 'exempt'> {
  baseline?: string;
  updateBaseline?: boolean;
}

export interface GateSetup {
  flags: GateFlags;
  config: Config;
  /** The baseline that the config names, and the config's own path. */
  configured: { baseline: string | undefined; file: string | undefined };
  defaultBaseline: string;
  /** The config's section that can name the baseline. */
  baselineKey: string | undefined;
  /** The command line that ran the gate, with `flags` among its own. */
  again(flags: string[]): string[];
}

/** What a rehearsal adds to the holding of one analysis. */
interface Holding {
  measured?: Measured[];
  amend?(gate: Gate): Gate;
  more?: Partial<Checked>;
}

export const commandLine = (words: string[]): string => oneLine(words.map(shellWord).join(' '));

function limitsOf(flags: GateFlags, { check: set = {} }: Config): Limits {
  const { maxRepeat = set.maxRepeat, minCompliance: rate = set.minCompliance, minShowings = set.minShowings } = flags;
  return { maxRepeat, minShowings, exempt: set.exempt, minCompliance: rate && rate > 1 ? rate / 100 : rate };
}

function acceptCommand({ flags, again }: GateSetup, baseline: string): string {
  const limits = Object.entries({
    '--max-repeat': flags.maxRepeat,
    '--min-compliance': flags.minCompliance,
    '--min-showings': flags.minShowings,
  }).flatMap(([flag, value]) => (value === undefined ? [] : [flag, String(value)]));
  return commandLine(again([...limits, '--baseline', baseline, '--update-baseline']));
}

/** With --source, the entries of other sources were not measured, and stay. So does what they were made with. */
function withOtherSources(accepted: Baseline, earlier: Baseline, sources: string[]): Baseline {
  const others = Object.entries(earlier.lines).filter(([, { source }]) => !isWantedSource({ sources }, source));
  if (others.length === 0) return accepted;
  assertSameSettings(earlier, accepted);
  return { ...earlier, lines: { ...Object.fromEntries(others), ...accepted.lines } };
}

/** Checks the files that the gate will read and write, so that a fault in them shows before any work is done. */
export async function openGate(setup: GateSetup, io: Io) {
  const { flags, configured } = setup;
  const fromConfig = configured.baseline && resolve(dirname(configured.file ?? ''), configured.baseline);
  const named = flags.baseline ?? (fromConfig && relative(io.cwd(), fromConfig));
  const name = named ?? setup.defaultBaseline;
  const path = resolve(io.cwd(), name);
  const reports = await reportWriter(flags, [name], 'check', io);
  if (flags.updateBaseline) assertReplaceable(path, name);
  const baseline = named !== undefined && !flags.updateBaseline ? readBaseline(path, name) : undefined;
  const limits = limitsOf(flags, setup.config);

  const update = (measured: Measured[], { sources }: Analysis['settings']): Baseline => {
    const { accepted } = checkEach(measured, limits);
    const isPartial = sources.length > 0 && existsSync(path);
    writeFile(
      name,
      baselineText(isPartial ? withOtherSources(accepted, readBaseline(path, name), sources) : accepted),
      io,
    );
    return accepted;
  };
  return {
    evidence: reports.evidence,
    /** Writes the reports and sets the exit code. */
    hold(analysis: Analysis, { measured = [{ analysis }], amend, more }: Holding = {}): Checked {
      const held = checkEach(measured, limits, flags.updateBaseline ? update(measured, analysis.settings) : baseline);
      const gate = amend?.(held) ?? held;
      const key = setup.baselineKey ? `, or name it under ${setup.baselineKey}.baseline in the config` : '';
      if (flags.updateBaseline && !fromConfig) gate.notes.push(`To use the baseline, add --baseline ${name}${key}.`);
      const checked = { gate, accept: acceptCommand(setup, name), ...more };
      io.exitCode = gate.passed ? 0 : 1;
      reports.write(analysis, { checked });
      return checked;
    },
  };
}

/** Prints a gate's result. On GitHub Actions it adds annotations and the step summary. */
export function printGate(text: string, analysis: Analysis, checked: Checked, isJson: boolean, io: Io): void {
  if (io.env.GITHUB_ACTIONS !== 'true') {
    io.stdout.write(text);
    return;
  }
  // The runner obeys commands in either stream. They are switched off around text that came from transcripts.
  const commands = isJson ? io.stderr : io.stdout;
  const token = randomUUID();
  commands.write(`::stop-commands::${token}\n`);
  io.stdout.write(text);
  const folders = { cwd: io.cwd(), workspace: io.env.GITHUB_WORKSPACE || io.cwd() };
  commands.write(`::${token}::\n${githubAnnotations(checked, folders)}`);
  const summary = io.env.GITHUB_STEP_SUMMARY;
  try {
    if (summary) appendFileSync(summary, `${markdownReport(analysis, { checked })}\n`);
  } catch (error) {
    io.stderr.write(`nextline: the step summary was not written: ${causeOf(error)}.\n`);
  }
}
