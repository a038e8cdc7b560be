import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Tokens } from '../../vendors/timeline.ts';
import type { Checkout } from '../checkout.ts';
import { appendRow, attempt, readRows, type Stamped } from './store.ts';

export interface Answer {
  question: string;
  answer: string;
  /** The answer is a plain yes. */
  approved: boolean;
}

export interface VerdictRecord {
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
  | VerdictRecord
  /** Without an item, it is about the whole board. */
  | { kind: 'hold'; item: string | null; reason: string }
  | { kind: 'release'; item: string | null }
  | { kind: 'mark'; name: string }
  | { kind: 'day'; closedUntil: string };

export type Records = Stamped<Entry>[];

/** One file a day, so that old records can go without rewriting a file that a hook may be appending to. */
export const DAY_FILE = /^\d{4}-\d\d-\d\d\.jsonl$/;

export const recordsFolder = ({ shared }: Checkout): string => join(shared, 'records');

export const dayFiles = (checkout: Checkout): string[] =>
  (attempt(() => readdirSync(recordsFolder(checkout))) ?? []).filter((name) => DAY_FILE.test(name)).sort();

export const dayFileAt = (time: number): string => `${new Date(time).toISOString().slice(0, 10)}.jsonl`;

export const addRecord = (checkout: Checkout, entry: Entry): void =>
  appendRow(join(recordsFolder(checkout), dayFileAt(Date.now())), entry);

/** Oldest first. */
export const readRecords = (checkout: Checkout): Records =>
  dayFiles(checkout)
    .flatMap((name) => readRows<Entry>(join(recordsFolder(checkout), name)))
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));

export const ofKind = <Kind extends Entry['kind']>(records: Records, kind: Kind) =>
  records.filter((record): record is Extract<Records[number], { kind: Kind }> => record.kind === kind);

export type Hold = Extract<Records[number], { kind: 'hold' }>;

/** A release without an item ends every hold. */
export function holdsIn(records: Records): Hold[] {
  const holds = new Map<string | null, Hold>();
  for (const record of records) {
    if (record.kind === 'hold') holds.set(record.item, record);
    else if (record.kind === 'release' && record.item === null) holds.clear();
    else if (record.kind === 'release') holds.delete(record.item);
  }
  return [...holds.values()];
}

export const dayIsClosed = (records: Records): boolean =>
  Date.parse(ofKind(records, 'day').at(-1)?.closedUntil ?? '') > Date.now();
