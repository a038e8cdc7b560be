import type { Analysis, Tally } from '../analyzer/analysis.ts';
import type { Showing } from '../analyzer/showing.ts';
import { isJudged, VERDICT_NAMES, type Verdict } from '../analyzer/verdicts.ts';
import { plural } from '../lib/text/printable.ts';
import { FORMATS, type FormatName } from '../vendors/registry.ts';

export { ordinal, REPEAT_CAUTION, range, TOO_FEW } from '../analyzer/figures.ts';

export const NOTHING_TO_FIX = 'Nothing to fix: these sessions show no line that repeats, is lost or is unsatisfiable.';
export const POINT_TO_AUDIT = 'To see where a line would have helped, such as after a refused command, run';

/** The ids of a finding's worst lines, as `explain` takes them. */
export const idsOf = (lines: string[], most = 20): string => lines.slice(0, most).join(',');

export const askOf = ({ kind, text, lead, done }: Showing['asks'][number]): string =>
  `${kind} ${text} (${lead ? 'lead, ' : ''}${done ? 'done' : 'not done'})`;

/** Counts such as "7 ignored", for the verdicts that occur. */
export const verdictCounts = ({ verdicts }: Tally, keep: (verdict: Verdict) => boolean): string[] =>
  VERDICT_NAMES.filter((verdict) => verdicts[verdict] > 0 && keep(verdict)).map(
    (verdict) => `${verdicts[verdict]} ${verdict}`,
  );

export const unjudged = (tally: Tally): string =>
  verdictCounts(tally, (verdict) => !isJudged(verdict)).join(', ') || 'none';

export const perSession = (group: Tally, { totals }: Analysis): string => (group.showings / totals.sessions).toFixed(1);

export function whatWasRead({ totals, formats, lines }: Analysis): string {
  const titles = Object.keys(formats).map((name) => FORMATS[name as FormatName]?.title ?? name);
  const read = `${plural(totals.files, 'transcript')}${titles.length > 0 ? ` (${titles.join(', ')})` : ''}`;
  if (totals.showings === 0) return `No line in ${read}.`;
  return `${plural(totals.showings, 'showing')} of ${plural(lines.length, 'line')} in ${plural(totals.sessions, 'session')}, from ${read}.`;
}

export function rehearsalNote({ totals }: Analysis): string | undefined {
  if (!totals.rehearsed) return undefined;
  const which =
    totals.rehearsed === totals.showings
      ? 'This is a rehearsal'
      : `${totals.rehearsed} of these showings are from a rehearsal`;
  return `${which}: a stand-in did what each line said, so its compliance is 100% by construction and says nothing of real agents.`;
}
