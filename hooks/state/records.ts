import { join } from 'node:path';
import { HOUR } from '../../config/duration.ts';
import type { Tokens } from '../../vendors/timeline.ts';
import type { Checkout } from '../checkout.ts';
import { committedLines } from './committed.ts';
import { appendRow, namesIn, parseState, type Stamped, stateLines } from './store.ts';

export interface Answer {
  question: string;
  answer: string;
  /** True for a plain yes, false for a plain no, and null where only the owner's own words will do. */
  approved: boolean | null;
}

export interface ReviewRecord {
  kind: 'verdict';
  agent: string;
  result: 'pass' | 'fail';
  commit: string;
  text: string;
  /** A hash of the uncommitted changes that the reviewer saw. */
  changes: string;
  /** A hash of the four fields above. */
  hash: string;
}

/** What outlives a session. */
export type Entry =
  | ({ kind: 'prompt'; class: string | null } & Answer)
  | ({ kind: 'ruling'; pr: number; commit: string } & Answer)
  | ({ kind: 'exception'; item: string; check: string; commit: string } & Answer)
  | ({ kind: 'plan'; item: string } & Answer)
  | {
      kind: 'subagent';
      session: string;
      agent: string;
      agentType: string;
      confidence: string | null;
      tokens: Tokens | null;
    }
  | ReviewRecord
  /** Without an item, it is about the whole board. */
  | { kind: 'hold'; item: string | null; reason: string }
  /** `ends` has the times of the holds that it knew of, so that it ends none which it had not seen. */
  | { kind: 'release'; item: string | null; ends?: string[] }
  | { kind: 'mark'; name: string }
  | { kind: 'day'; closedUntil: string };

/** `order` stands in for `time` where a record follows one from a clock that was ahead. */
export type Records = (Stamped<Entry> & { order?: string })[];

/** The texts without which a row of each kind means nothing. */
const NEEDS: Record<Entry['kind'], string[]> = {
  prompt: ['question'],
  ruling: ['commit'],
  exception: ['item', 'check', 'commit'],
  plan: ['item'],
  subagent: ['agent'],
  verdict: ['result', 'commit', 'hash'],
  hold: ['reason'],
  release: [],
  mark: ['name'],
  day: ['closedUntil'],
};

export const isHoldOrRelease = ({ kind }: Entry): boolean => kind === 'hold' || kind === 'release';

export function parseRecord(line: string): Records[number] | undefined {
  const row = parseState<Records[number] & Record<string, unknown>>(line);
  if (!row || !Object.hasOwn(NEEDS, row.kind) || Number.isNaN(placeOf(row))) return undefined;
  const hasItem = !isHoldOrRelease(row) || row.item === null || typeof row.item === 'string';
  return hasItem && ['time', ...NEEDS[row.kind]].every((key) => typeof row[key] === 'string') ? row : undefined;
}

const placeOf = ({ time, order }: Records[number]) => Date.parse(order ?? time);

/** One file a day, so that old records can go without rewriting a file that a hook may be appending to. */
export const DAY_FILE = /^\d{4}-\d\d-\d\d\.jsonl$/;

export const recordsFolder = ({ shared }: Checkout): string => join(shared, 'records');

export const dayFiles = (checkout: Checkout): string[] =>
  namesIn(recordsFolder(checkout))
    .filter((name) => DAY_FILE.test(name))
    .sort();

export const dayFileAt = (time: number): string => `${new Date(time).toISOString().slice(0, 10)}.jsonl`;

/** The whole records of one day, as they are written. Of those that came with a commit, only a hold counts. */
export const recordLines = (checkout: Checkout, day: string): string[] =>
  stateLines(join(recordsFolder(checkout), day)).filter((line) => {
    const record = parseRecord(line);
    return record && (record.kind === 'hold' || !committedLines(checkout, checkout.shared).has(line));
  });

/** Oldest first. */
export const readRecords = (checkout: Checkout): Records =>
  dayFiles(checkout)
    .flatMap((day) => recordLines(checkout, day))
    .flatMap((line) => parseRecord(line) ?? [])
    .sort((a, b) => placeOf(a) - placeOf(b));

/** The record comes after each one that it may overrule, whatever the clocks said. */
export function addRecord(checkout: Checkout, entry: Entry): void {
  const overruled = (each: Entry) => (isHoldOrRelease(entry) ? isHoldOrRelease(each) : each.kind === entry.kind);
  const last = entry.kind === 'subagent' ? undefined : readRecords(checkout).findLast(overruled);
  const now = Date.now();
  const place = Math.max(now, last ? placeOf(last) + 1 : now);
  const order = place > now ? new Date(place).toISOString() : undefined;
  appendRow(join(recordsFolder(checkout), dayFileAt(place)), { time: new Date(now).toISOString(), ...entry, order });
}

export const ofKind = <Kind extends Entry['kind']>(records: Records, kind: Kind) =>
  records.filter((record): record is Extract<Records[number], { kind: Kind }> => record.kind === kind);

export type Hold = Extract<Records[number], { kind: 'hold' }>;

/** The holds that no release has ended, oldest first. */
export function unreleased(records: Records): Hold[] {
  const ended = new Set(ofKind(records, 'release').flatMap(({ ends }) => ends ?? []));
  let holds: Hold[] = [];
  for (const record of records) {
    if (record.kind === 'hold' && !ended.has(record.time)) holds.push(record);
    // A release of version 0.1.0 ends what came before it: its item's holds, or all.
    else if (record.kind === 'release' && !record.ends)
      holds = holds.filter(({ item }) => record.item !== null && item !== record.item);
  }
  return holds;
}

/** The newest standing hold of each item. */
export const holdsIn = (records: Records): Hold[] => [
  ...new Map(unreleased(records).map((hold) => [hold.item, hold])).values(),
];

/** A midnight that is more than a day away came from a clock that was wrong. The longest day has 25 hours. */
export function dayIsClosed(records: Records): boolean {
  const left = Date.parse(ofKind(records, 'day').at(-1)?.closedUntil ?? '') - Date.now();
  return left > 0 && left <= 25 * HOUR;
}
