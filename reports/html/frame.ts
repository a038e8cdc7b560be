// What the pages of an analysis and of an audit say alike, of one side or two.
import type { Analysis } from '../../analyzer/analysis.ts';
import type { Audit } from '../../analyzer/audit/result.ts';
import { placeOf } from '../../analyzer/figures.ts';
import { filterWords } from '../model/notes.ts';
import { basisOf } from '../no-findings.ts';
import { SIDES } from './data.ts';

type Result = Analysis | Audit;

const shortTime = (time: string) => time.replace(/T00:00:00(?:\.000)?Z$|\.000(?=Z$)/, '');

function splitOf([before, after]: Result[]): string | undefined {
  const end = before?.settings.until;
  return end && end === after?.settings.since ? end : undefined;
}

/** The name and label of each side. `names` are the sides as they were typed. */
export function sideFrames(results: Result[], names?: string[]) {
  const split = splitOf(results);
  const periods = split && [`up to ${shortTime(split)}`, `from ${shortTime(split)}`];
  return results.map((result, at) => ({
    name: (results.length > 1 && SIDES[at]) || ('' as const),
    label: names?.[at] ?? periods?.[at] ?? '',
    basis: basisOf(result),
  }));
}

export function frameOf(results: Result[]) {
  const splitAt = splitOf(results);
  const unsplit = (time: string | null) => (time === splitAt ? null : time);
  const filters = results.map(({ settings }) =>
    filterWords({ ...settings, since: unsplit(settings.since), until: unsplit(settings.until) }),
  );
  // Both sides of a split read the same files, and meet the same problems.
  const problems = new Map(
    results.flatMap((each) => each.problems).map((problem) => [placeOf(problem) + problem.message, problem]),
  );
  return {
    splitAt,
    filters: [...new Set(filters)].filter(Boolean),
    problems: [...problems.values()],
    skipped: [...new Set(results.flatMap(({ skipped }) => skipped))],
  };
}
