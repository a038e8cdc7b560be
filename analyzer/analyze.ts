import { UserError } from '../lib/text/user-error.ts';
import type { Analysis, Dimension } from './analysis.ts';
import { type RunOptions, runJob } from './fast/threads/pool.ts';
import { merge } from './findings/merge.ts';
import { discover, type Inputs } from './read/discover.ts';
import { type Settings, settingsOf } from './settings.ts';

export interface AnalyzeOptions extends Partial<Settings>, RunOptions {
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
  const results = await runJob('judge', inputs.files, settings, options);
  const analysis = merge(inputs.files, results, inputs.problems, settings, options.by ?? []);
  if (analysis.totals.files === 0) throw noTranscript(inputs, analysis);
  return analysis;
}

export function noTranscript(
  { where }: Inputs,
  { problems, skipped }: Pick<Analysis, 'problems' | 'skipped'>,
): UserError {
  const causes = [
    ...problems.map(({ file, message }) => `${file}: ${message}`),
    ...skipped.map((file) => `${file}: It is in no known transcript format.`),
  ];
  const listed = causes.length > 10 ? [...causes.slice(0, 10), `and ${causes.length - 10} more`] : causes;
  const fix = "Give an agent's session files (.jsonl or .json, also as .gz or .zst), or a folder that holds them.";
  return new UserError(
    [`No transcript that can be measured is in ${where}.`, ...listed.map((cause) => `  ${cause}`), fix].join('\n'),
  );
}
