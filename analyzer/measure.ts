import { UserError } from '../lib/text/user-error.ts';
import { judgeFiles, type RunOptions } from './fast/threads/pool.ts';
import type { Inputs } from './read/discover.ts';
import { type Merged, merge } from './results/merge.ts';
import type { Settings } from './settings.ts';

/** The one way from files to figures, for `analyze` and `audit` alike. */
export async function measure(inputs: Inputs, settings: Settings, options: RunOptions): Promise<Merged> {
  const merged = merge(inputs, await judgeFiles(inputs.files, settings, options));
  if (merged.files === 0) throw noTranscript(inputs, merged);
  return merged;
}

function noTranscript({ where }: Inputs, { problems, skipped }: Merged): UserError {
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
