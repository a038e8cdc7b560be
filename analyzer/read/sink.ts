import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { FORMATS } from '../../vendors/registry.ts';

/** The row of each string in a record that spans several rows. */
export type StringRows = [text: string, row: number][];

/** Rows that follow each other in a chunk. `end` is past the newline of the last. */
export interface Rows {
  count: number;
  end: number;
}

export interface RecordSink {
  record(value: JsonObject, row: number, strings?: StringRows): void;
  /** Deals with as many whole rows from `start` on as it can without their being parsed. `row` is the first one's number. */
  skim?(chunk: Buffer, start: number, row: number): Rows;
  /** Is shown each of the other rows before it is parsed. */
  onRow?(bytes: Buffer, start: number, end: number): void;
  damage(row: number, message: string): void;
  /** Tells what to keep of a string that is too long to hold. */
  readonly mayHoldLine: (text: string) => boolean;
  /** Set when the rest of the file is not wanted. */
  readonly done: boolean;
}

const LISTS = [...new Set(Object.values(FORMATS).flatMap(({ lists }) => lists ?? []))];

/** Whether a whole-document format keeps its records under this key. Rows have a `type`; documents do not. */
export const isRecordList = (document: JsonObject, key: string): boolean =>
  !('type' in document) && LISTS.includes(key);

/** Hands over a parsed value: a record, an array of records, or a document's header and then its records. */
export function deliver(value: unknown, row: number, sink: RecordSink): void {
  for (const record of Array.isArray(value) ? value : [value]) {
    if (!isObject(record)) continue;
    if ('type' in record || !LISTS.some((key) => Array.isArray(record[key]))) sink.record(record, row);
    else deliverDocument(record, row, sink);
  }
}

/** As the tokenizer does, it announces each list with an empty one. */
function deliverDocument(document: JsonObject, row: number, sink: RecordSink): void {
  const keys = LISTS.filter((key) => Array.isArray(document[key]));
  const header = Object.fromEntries(Object.entries(document).filter(([key]) => !keys.includes(key)));
  for (const [index, key] of keys.entries()) {
    sink.record({ ...(index === 0 && header), [key]: [] }, row);
    for (const item of document[key] as unknown[]) if (isObject(item)) sink.record(item, row);
  }
}
