// Every detector hands in drafts, and this makes one ranked list of them.
import { hash } from '../../lib/text/hash.ts';
import type { Dismissal, Finding, FindingRow, SetAside, SetAsideReason } from '../finding.ts';
import { KINDS } from './kinds.ts';

type Derived = 'id' | 'count' | 'sessions' | 'first' | 'last';

export interface Draft<Found extends Finding = Finding> {
  finding: Omit<Found, Derived>;
  /** Names the cause, and holds no count and no row, so that the id lasts. */
  key: string;
  /** It is about a marker's line, a hook or one of the user's own tools, so the reader can change it. */
  own: boolean;
  /** What its evidence lacks, if it lacks anything. */
  lacks: SetAsideReason | undefined;
}

export interface FindingList<Found extends Finding = Finding> {
  /** The most pressing first. */
  findings: Found[];
  setAside: SetAside<Found>[];
}

const OWN_WEIGHT = 2;

export const sessionsIn = (rows: Pick<FindingRow, 'session'>[]): number =>
  new Set(rows.map(({ session }) => session)).size;

/** The times of the first and the last of these rows. */
export function spanOf(rows: Pick<FindingRow, 'time'>[]): Pick<Finding, 'first' | 'last'> {
  const times = rows.flatMap(({ time }) => (time && !Number.isNaN(Date.parse(time)) ? time : []));
  times.sort((a, b) => Date.parse(a) - Date.parse(b));
  return { first: times[0] ?? null, last: times.at(-1) ?? null };
}

/** Each session counts in full. More of the same within one session counts for less and less. */
function urgency({ kind, sessions, count, wasted }: Finding, own: boolean): number {
  const perSession = Math.max(count, wasted) / sessions;
  return KINDS[kind].cost * sessions * (1 + Math.log2(perSession)) * (own ? OWN_WEIGHT : 1);
}

function completed<Found extends Finding>({ finding, key }: Draft<Found>): Found {
  const { rows, ...said } = finding;
  const id = hash(key).toString(16).slice(-8);
  return { id, ...said, count: rows.length, sessions: sessionsIn(rows), ...spanOf(rows), rows } as Found;
}

export function listFindings<Found extends Finding>(drafts: Draft<Found>[], dismiss: Dismissal[]): FindingList<Found> {
  const ranked = drafts
    .map((draft) => ({ ...draft, found: completed(draft) }))
    .map((each) => ({ ...each, urgency: urgency(each.found, each.own) }))
    .sort((a, b) => b.urgency - a.urgency || (a.found.id < b.found.id ? -1 : 1));
  const list: FindingList<Found> = { findings: [], setAside: [] };
  for (const { found, lacks } of ranked) {
    const dismissal = dismiss.find(({ finding }) => finding.toLowerCase() === found.id);
    if (dismissal) list.setAside.push({ ...found, reason: 'dismissed', ...(dismissal.why && { why: dismissal.why }) });
    else if (lacks) list.setAside.push({ ...found, reason: lacks });
    else list.findings.push(found);
  }
  return list;
}
