import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isInside } from '../../vendors/folders.ts';
import type { Store } from '../../vendors/format.ts';
import { FORMATS } from '../../vendors/registry.ts';
import type { RecordSink } from './sink.ts';

interface StoreFile {
  path: string;
  named: boolean;
  /** Only the sessions that started in these folders count. */
  within?: string[] | undefined;
}

const RECORDS_PER_TURN = 1000;
const STORES = Object.values(FORMATS).flatMap(({ store }) => store ?? []);

export const isStoreName = (name: string): boolean => STORES.some((store) => store.name.test(name));

function headOf(path: string): Buffer {
  const head = Buffer.alloc(100);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    readSync(descriptor, head);
  } catch {
    // Reading it as a transcript reports why it cannot be read.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return head;
}

/** The kind of database that a file is, if it is one. */
export function storeOf({ path, named, within }: StoreFile): Store | undefined {
  if (!named && !within && !isStoreName(basename(path))) return undefined;
  const head = headOf(path);
  return STORES.find((store) => store.recognises(head));
}

export async function readStore(store: Store, { path, within }: StoreFile, sink: RecordSink): Promise<void> {
  let count = 0;
  for await (const [record, row] of store.records(path, (cwd) => !within || isInside(cwd, within))) {
    if (record) sink.record(record, row);
    else sink.damage(row, 'This row of the database is not valid JSON, and is skipped.');
    if (sink.done) return;
    // Queries block, so signals and messages from workers get their turn here.
    if (++count % RECORDS_PER_TURN === 0) await setImmediate();
  }
}
