// What a report may say where it has no finding. The page runs this in the browser too.
import type { Analysis } from '../analyzer/analysis.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import { MIN_SESSIONS } from '../analyzer/statistics/interval.ts';
import { isJudged } from '../analyzer/verdicts.ts';
import { plural } from '../lib/text/printable.ts';

/** What an empty list of findings rests on. */
export interface Basis {
  /** What could have shown a fault: `judged showing` or `call`. */
  unit: string;
  count: number;
  /** The sessions that hold one of those. */
  sessions: number;
  /** What was seen but can make no finding, such as "boilerplate". */
  besides?: string | undefined;
  /** A period, a source, a program or a picker left something out. */
  filtered: boolean;
  /** Findings that fell below the bar, or were dismissed. */
  setAside: number;
  /** Places in the input that could not be read. */
  problems: number;
}

/** With fewer, even a fault that a quarter of them meet is missed more than once in twenty times. */
const MIN_COUNT = 10;

export type Filters = Pick<Audit['settings'], 'since' | 'until' | 'sources'> & { programs?: string[] };

/** The filters of a run, each as its flag and value. */
export const filtersOf = ({ since, until, sources, programs = [] }: Filters): [flag: string, value: string][] =>
  Object.entries({ '--since': since, '--until': until, '--source': sources, '--program': programs }).flatMap(
    ([flag, values]) => [values ?? []].flat().map((value): [string, string] => [flag, value]),
  );

/** Only the maintainer's own lines can make a finding. */
export function tellingShowings({ lines, showings }: Pick<Analysis, 'lines' | 'showings'>) {
  const own = new Set(lines.flatMap(({ id, boilerplate, conditional }) => (boilerplate || conditional ? [] : id)));
  const judged = showings.filter(({ verdict }) => isJudged(verdict));
  const telling = judged.filter(({ line }) => own.has(line));
  return {
    unit: 'judged showing',
    count: telling.length,
    sessions: new Set(telling.map(({ session }) => session)).size,
    besides: telling.length < judged.length ? 'boilerplate and conditional advice' : undefined,
  };
}

export function basisOf(result: Analysis | Audit): Basis {
  const seen =
    'programs' in result
      ? { unit: 'call', count: result.totals.calls, sessions: result.totals.sessions }
      : tellingShowings(result);
  const { settings, setAside = [], problems } = result;
  return { ...seen, filtered: filtersOf(settings).length > 0, setAside: setAside.length, problems: problems.length };
}

/** `isClear` only where all of the input was looked at, it is enough to tell, and nothing was set aside. */
export function noFindings(basis: Basis): { isClear: boolean; text: string } {
  const { unit, count, sessions, besides, filtered, setAside, problems } = basis;
  const aside = besides ? ` (${besides} aside)` : '';
  const seen = `${plural(count, unit)} in ${plural(sessions, 'session')}${aside}`;
  const doubt = (text: string) => ({ isClear: false, text });
  if (count === 0)
    return doubt(`No finding, and no ${unit}${aside} to go by${filtered ? ' in what the filters keep' : ''}.`);
  if (count < MIN_COUNT || sessions < MIN_SESSIONS)
    return doubt(`No finding, but ${filtered ? 'the filters keep' : 'this is'} too little to tell: ${seen}.`);
  if (filtered) return doubt(`No finding in what the filters keep: ${seen}.`);
  if (setAside > 0) return doubt(`No finding in ${seen}, apart from ${setAside} set aside.`);
  if (problems > 0) return doubt(`No finding in what could be read: ${seen}.`);
  return { isClear: true, text: `Nothing to fix in ${seen}.` };
}
