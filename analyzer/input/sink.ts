import { isObject, type JsonObject } from '../../files/json.ts';

/** The row of each string in a record that spans several rows. */
export type StringRows = [text: string, row: number][];

export interface RecordSink {
  record(value: JsonObject, row: number, strings?: StringRows): void;
  damage(row: number, message: string): void;
  /** Set when the rest of the file is not wanted. */
  readonly done: boolean;
}

/** A whole-document format keeps its records in a list under one of these keys. Rows have a `type`; documents do not. */
export const isRecordList = (document: JsonObject, key: string): boolean =>
  (key === 'messages' || key === 'steps') && !('type' in document);

/** Hands over a parsed value: a record, an array of records, or a document's header and then its records. */
export function deliver(value: unknown, row: number, sink: RecordSink): void {
  for (const record of Array.isArray(value) ? value : [value]) {
    if (!isObject(record)) continue;
    const key = Array.isArray(record.messages) ? 'messages' : 'steps';
    const list = record[key];
    if (Array.isArray(list) && isRecordList(record, key)) {
      sink.record({ ...record, [key]: [] }, row);
      for (const item of list) if (isObject(item)) sink.record(item, row);
    } else sink.record(record, row);
  }
}
