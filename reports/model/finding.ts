import type { Finding, SetAside } from '../../analyzer/finding.ts';
import { SET_ASIDE } from '../../analyzer/findings/kinds.ts';
import { findingsByPeriod, type Period, periodOf } from '../../analyzer/periods.ts';
import type { Place } from '../../analyzer/showing.ts';
import { oneLine, plural } from '../../lib/text/printable.ts';
import { onOneRow } from '../phrases.ts';
import type { Section } from '../sections.ts';
import type { ShownFinding } from './report.ts';

/** The findings that a report opens on. */
export const FIRST_FINDINGS = 5;

export function duration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function costOf({ sessions, wasted, milliseconds, last }: Finding): string {
  const costs = [
    plural(sessions, 'session'),
    wasted > 0 && plural(wasted, 'wasted call'),
    milliseconds && duration(milliseconds),
  ];
  return costs.filter(Boolean).join(', ') + (last ? `; last seen ${periodOf(last, 'day')}` : '');
}

export function shownFinding(finding: Finding & { place?: Place }): ShownFinding {
  const { id, message, quote, fix, rows, place = rows[0] } = finding;
  return { id, message, quote: quote && onOneRow(quote), fix, cost: costOf(finding), place, moreRows: rows.length - 1 };
}

/** Goes after "Set aside:". */
export const whySetAside = ({ reason, why }: SetAside): string => SET_ASIDE[reason] + (why ? ` (${oneLine(why)})` : '');

export const setAsideSection = (setAside: SetAside[]): Section => ({
  title: 'Set aside',
  head: ['id', 'what was seen', 'sessions', 'why'],
  rows: setAside.map((each) => [each.id, each.message, String(each.sessions), whySetAside(each)]),
  texts: 2,
  stacked: true,
});

/** A column for each of the first findings, in which a reader sees it come and go. */
export function findingsOverTime(findings: Finding[], period: Period): Section {
  const ids = findings.slice(0, FIRST_FINDINGS).map(({ id }) => id);
  const rows = findingsByPeriod(findings, period).map(({ name, findings: met }) => [
    name,
    ...ids.map((id) => String(met.find((each) => each.id === id)?.count ?? 0)),
    String(met.reduce((sum, { count }) => sum + count, 0)),
  ]);
  const note = `The times that each was met. A ${period} in which none was met is not listed.`;
  return { title: `Findings by ${period}`, head: [period, ...ids, 'all'], rows, note, limit: rows.length };
}
