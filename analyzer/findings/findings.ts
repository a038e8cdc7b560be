import type { Analysis, Line, ReportedFinding } from '../analysis.ts';
import { type FindingList, listFindings } from './list.ts';
import { draftsOfLines, type Measured } from './of-lines.ts';

export { DEFAULT_MAX_REPEAT, findingOf } from './faults.ts';
export { quoted, speaker } from './names.ts';

/** A finding about lines, with the worst of them at hand. */
export interface LineFinding extends ReportedFinding {
  line: Line;
  /** The same as `message`. */
  sentence: string;
}

type Given = Measured & { settings?: Partial<Pick<Analysis['settings'], 'tools' | 'dismiss'>> };

/** The findings of an analysis of any release, and what was set aside. */
export const listLineFindings = (analysis: Given): FindingList<ReportedFinding> =>
  listFindings(draftsOfLines(analysis, analysis.settings?.tools ?? []), analysis.settings?.dismiss ?? []);

/** What to fix, most pressing first. */
export function findingsOf(analysis: Given): LineFinding[] {
  const byId = new Map(analysis.lines.map((line) => [line.id, line]));
  return listLineFindings(analysis).findings.map((finding) => ({
    ...finding,
    line: byId.get(finding.lines[0] ?? '') as Line,
    sentence: finding.message,
  }));
}
