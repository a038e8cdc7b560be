import type { Analysis } from '../analyzer/analysis.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import { chunksOf } from '../analyzer/read/bytes.ts';
import type { Inputs } from '../analyzer/read/discover.ts';
import type { Config } from '../config/schema.ts';
import { UserError } from '../lib/text/user-error.ts';

/** The flags that choose from transcripts, by their names in the code. */
export const CHOOSING = ['splitAt', 'since', 'until', 'source', 'program', 'outcome', 'task'];
/** Those that say how transcripts are read. */
export const READING = ['hints', 'marker', 'window', 'expect', 'jobs', 'plain'];

/** Tells a saved report from a transcript by its first keys. */
async function isSavedReport(path: string): Promise<boolean> {
  try {
    for await (const chunk of chunksOf(path)) {
      return /^\s*\{\s*"(?:version"\s*:\s*\d+\s*,\s*"totals|breakdowns)"/.test(chunk.toString('utf8', 0, 200));
    }
  } catch {
    // Reading it as a transcript reports the cause.
  }
  return false;
}

export interface Saved {
  name: string;
  result: Analysis | Audit;
}

/** The report that the inputs are, if they are one. It is refused beside any of the `unusable` flags. */
export async function savedIn(
  { files: [file, other] }: Inputs,
  flags: object,
  unusable: string[],
  config: Config,
): Promise<Saved | undefined> {
  if (!file || other || !(await isSavedReport(file.path))) return undefined;
  refuseFlags(file.name, flags, unusable);
  // The schema library is slow to load.
  const { readSavedReport } = await import('../analyzer/compare/saved.ts');
  return { name: file.name, result: readSavedReport(file.path, file.name, config.dismiss) };
}

export function refuseFlags(saved: string, flags: object, unusable: string[]): void {
  const given = unusable.find((name) => Reflect.get(flags, name) !== undefined);
  if (!given) return;
  const flag = `--${given.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
  throw new UserError(`${saved} is a saved report, which ${flag} cannot be used on. Drop it, or give the transcripts.`);
}
