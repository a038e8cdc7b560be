// The sentences that tell what a report's figures leave out.
import type { Analysis, LeftOut } from '../../analyzer/analysis.ts';
import type { SetAside } from '../../analyzer/finding.ts';
import { SET_ASIDE } from '../../analyzer/findings/kinds.ts';
import { quoted } from '../../analyzer/findings/names.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import { type Filters, filtersOf } from '../no-findings.ts';

const moment = (time: string) => time.replace('T00:00:00.000Z', '').replace(/T(\d\d:\d\d).*/, ' $1 UTC');

const FILTER_WORDS: Record<string, (value: string) => string> = {
  '--since': (time) => `since ${moment(time)}`,
  '--until': (time) => `before ${moment(time)}`,
  '--source': (name) => `source ${quoted(name)}`,
  '--program': (name) => `program ${quoted(name)}`,
};

/** Such as "since 2026-03-01, source `reel`". Empty where nothing is filtered. */
export const filterWords = (settings: Filters): string =>
  filtersOf(settings)
    .map(([flag, value]) => FILTER_WORDS[flag]?.(value))
    .join(', ');

export function filterNote(settings: Filters): string | undefined {
  const words = filterWords(settings);
  return words ? `Filtered: ${words}.` : undefined;
}

export function aheadNote({ ahead, showings }: Pick<Analysis['totals'], 'ahead' | 'showings'>): string | undefined {
  if (!ahead) return undefined;
  return `The agent was ahead of the line in ${ahead} of ${plural(showings, 'showing')}: it had sent that step before it could read the line, so it needed no line there. Those are not judged.`;
}

/** The commonest first. */
const byReason = <Thing extends { reason: string }>(things: Thing[]): [Thing['reason'], number][] =>
  [...groupBy(things, ({ reason }) => reason)]
    .map(([reason, some]): [string, number] => [reason, some.length])
    .sort(([, a], [, b]) => b - a);

export function setAsideNote(setAside: SetAside[]): string | undefined {
  if (setAside.length === 0) return undefined;
  const counts = byReason(setAside).map(([reason, count]) => `${count} ${SET_ASIDE[reason]}`);
  return `Set aside, and not among the findings: ${counts.join('; ')}.`;
}

export function leftOutNote(leftOut: LeftOut[]): string | undefined {
  if (leftOut.length === 0) return undefined;
  const counts = byReason(leftOut).map(([reason, count]) => `${reason} (${count})`);
  return `Left out: ${plural(leftOut.length, 'marker that was', 'markers that were')} only displayed: ${counts.join('; ')}.`;
}
