import type { Analysis, Line } from '../analyzer/analysis.ts';
import type { Showing } from '../analyzer/showing.ts';
import { isJudged, VERDICT_NAMES } from '../analyzer/verdicts.ts';
import { groupBy } from '../lib/text/lists.ts';
import { oneLine, plural } from '../lib/text/printable.ts';
import { FORMATS, type FormatName } from '../vendors/registry.ts';

/** A line on one row, with a bar between the items of a list. */
export const onOneRow = (line: string): string => oneLine(line.trim().replace(/\n+/g, ' | '));

export const templateOf = ({ template, text }: Pick<Line, 'template' | 'text'>): string => onOneRow(template ?? text);

export const askOf = ({ kind, text, lead, done }: Showing['asks'][number]): string =>
  `${kind} ${text} (${lead ? 'lead, ' : ''}${done ? 'done' : 'not done'})`;

/** Counts such as "7 ignored". A showing that the agent was ahead of goes by that, and not by `moot`. */
export function verdictCounts(showings: Showing[], only?: { judged: boolean }): string[] {
  const kept = showings.filter(({ verdict }) => !only || isJudged(verdict) === only.judged);
  const groups = groupBy(kept, ({ verdict, ahead }): string => (ahead ? 'ahead' : verdict));
  return VERDICT_NAMES.flatMap((name) => (name === 'moot' ? ['ahead', name] : name)).flatMap((name) => {
    const some = groups.get(name);
    return some ? `${some.length} ${name}` : [];
  });
}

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
  return `${which}: a script ran the commands, so the rates say nothing of real agents.`;
}
