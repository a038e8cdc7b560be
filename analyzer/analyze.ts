import { ANALYSIS_VERSION, type Analysis, type Dimension } from './analysis.ts';
import type { RunOptions } from './fast/threads/pool.ts';
import { listLineFindings } from './findings/findings.ts';
import { itemsOf } from './findings/items.ts';
import { breakdown, breakdownWithFindings, byShowingNumber, tally } from './findings/tally.ts';
import { measure } from './measure.ts';
import { settingsOf } from './options.ts';
import { discover, type Inputs } from './read/discover.ts';
import { ownTools, type Settings } from './settings.ts';

export interface AnalyzeOptions extends Partial<Omit<Settings, 'audit' | 'programs'>>, RunOptions {
  /** What relative paths start from. The default is the working directory. */
  cwd?: string;
  /** What the path `-` reads. The default is standard input. */
  stdin?: AsyncIterable<Buffer | string>;
  /** Breakdowns to add. */
  by?: Dimension[];
}

/** Analyzes transcript files, folders and globs. Throws a UserError when a path is missing or none is a transcript. */
export async function analyze(paths: string[], options: AnalyzeOptions = {}): Promise<Analysis> {
  return analyzeInputs(await discover(paths, options.cwd ?? process.cwd(), options.stdin), options);
}

export async function analyzeInputs(inputs: Inputs, options: AnalyzeOptions): Promise<Analysis> {
  const settings = settingsOf(options);
  const { files, formats, lines, showings, leftOut, sessions, problems, skipped } = await measure(
    inputs,
    settings,
    options,
  );
  const { window, hints, markers, since, until, sources, expect, dismiss } = settings;
  const period = { since: since?.toISOString() ?? null, until: until?.toISOString() ?? null };
  const stated = { window, hints, markers, ...period, sources, expect, tools: ownTools(settings), dismiss };
  const listed = listLineFindings({ lines, showings, settings: stated });
  const groupsBy = (by: Dimension) => [by, breakdownWithFindings(showings, by, listed.findings)];
  return {
    version: ANALYSIS_VERSION,
    totals: {
      files,
      ...tally(showings),
      rehearsed: showings.filter(({ rehearsal }) => rehearsal).length,
      ahead: showings.filter(({ ahead }) => ahead).length,
    },
    formats,
    settings: stated,
    ...listed,
    items: itemsOf({ lines, showings }),
    channels: breakdown(showings, 'channel'),
    byShowingNumber: byShowingNumber(showings),
    breakdowns: Object.fromEntries((options.by ?? []).map(groupsBy)),
    lines,
    showings,
    leftOut,
    sessions,
    problems,
    skipped,
  };
}
