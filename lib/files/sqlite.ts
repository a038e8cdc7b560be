// Reads a SQLite database that another program may be writing, and writes nothing: no lock, no journal, no shared memory.
// It is built as a file of its own, which is loaded only when there is a database to read.
import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import type { Database, Sqlite3Static, SqlValue } from '@sqlite.org/sqlite-wasm';

const VFS = 'read-only';
const ATTEMPTS = 50;
const LOG_HEADER_BYTES = 32;

let started: Promise<Sqlite3Static> | undefined;

async function start(): Promise<Sqlite3Static> {
  // A failure is thrown, so it need not be printed too.
  Object.assign(globalThis, { sqlite3ApiConfig: { warn: () => {}, error: () => {} } });
  const sqlite = await (await import('@sqlite.org/sqlite-wasm')).default();
  lendFiles(sqlite);
  return sqlite;
}

const openIfPresent = (path: string) => (existsSync(path) ? openSync(path, 'r') : undefined);

/** WebAssembly has no files of its own. This lets SQLite read Node's, and takes a missing one as empty. */
function lendFiles({ capi, wasm, vfs }: Sqlite3Static): void {
  const descriptors = new Map<number, number | undefined>();
  const [io, system] = [new capi.sqlite3_io_methods(), new capi.sqlite3_vfs()];
  Object.assign(io, { $iVersion: 1 });
  Object.assign(system, { $iVersion: 1, $szOsFile: 8, $mxPathname: 4096 });
  const ok = () => capi.SQLITE_OK;
  const refuse = () => capi.SQLITE_READONLY;
  const answer = (pointer: number, value: number, type: 'i32' | 'i64' = 'i32') => {
    if (pointer) wasm.poke(pointer, value, type);
    return capi.SQLITE_OK;
  };
  const ofFile = {
    xRead(file: number, into: number, length: number, offset: bigint) {
      const target = wasm.heap8u().subarray(into, into + length);
      const descriptor = descriptors.get(file);
      const read = descriptor === undefined ? 0 : readSync(descriptor, target, 0, length, offset);
      target.fill(0, read);
      return read === length ? capi.SQLITE_OK : capi.SQLITE_IOERR_SHORT_READ;
    },
    xFileSize(file: number, into: number) {
      const descriptor = descriptors.get(file);
      return answer(into, descriptor === undefined ? 0 : fstatSync(descriptor).size, 'i64');
    },
    xClose(file: number) {
      const descriptor = descriptors.get(file);
      if (descriptor !== undefined) closeSync(descriptor);
      descriptors.delete(file);
      return capi.SQLITE_OK;
    },
    xCheckReservedLock: (_: number, into: number) => answer(into, 0),
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xDeviceCharacteristics: () => 0,
    xLock: ok,
    xUnlock: ok,
    xSync: ok,
    xWrite: refuse,
    xTruncate: refuse,
  };
  const ofSystem = {
    xOpen(_: number, name: number, file: number, _flags: number, granted: number) {
      descriptors.set(file, openIfPresent(wasm.cstrToJs(name) ?? ''));
      answer(file, Number(io.pointer));
      return answer(granted, capi.SQLITE_OPEN_READONLY);
    },
    xAccess: (_: number, name: number, _flags: number, into: number) =>
      answer(into, Number(existsSync(wasm.cstrToJs(name) ?? ''))),
    xFullPathname(_: number, name: number, length: number, into: number) {
      wasm.cstrncpy(into, name, length);
      return capi.SQLITE_OK;
    },
    xDelete: refuse,
  };
  const parts = { io: { struct: io, methods: ofFile }, vfs: { struct: system, methods: ofSystem, name: VFS } };
  vfs.installVfs(parts as unknown as Parameters<typeof vfs.installVfs>[0]);
}

/**
 * A writer that only appends to the write-ahead log leaves what a reader sees whole. This text changes when it does
 * more: when it moves the log into the database, or starts the log again.
 */
function generationOf(path: string): string {
  const header = Buffer.alloc(LOG_HEADER_BYTES);
  const log = openIfPresent(`${path}-wal`);
  if (log !== undefined) {
    readSync(log, header);
    closeSync(log);
  }
  const { size, mtimeNs } = statSync(path, { bigint: true });
  return `${size} ${mtimeNs} ${header.toString('hex')}`;
}

export class SqliteReader {
  private database: Database | undefined;
  private generation = '';

  private constructor(
    private readonly sqlite: Sqlite3Static,
    private readonly path: string,
  ) {}

  static async open(path: string): Promise<SqliteReader> {
    started ??= start();
    return new SqliteReader(await started, realpathSync(path));
  }

  /** The rows of one query, all from one moment. A query that a writer disturbed is run again. */
  rows(sql: string, ...values: SqlValue[]): SqlValue[][] {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        const rows = this.opened().selectArrays(sql, values.length > 0 ? values : undefined);
        if (generationOf(this.path) === this.generation) return rows;
      } catch (error) {
        if (generationOf(this.path) === this.generation) throw error;
      }
      this.close();
    }
    throw new Error('it changes too fast to be read, so try again later');
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
  }

  private opened(): Database {
    if (this.database) return this.database;
    this.generation = generationOf(this.path);
    this.database = new this.sqlite.oo1.DB(this.path, 'r', VFS);
    // In this mode SQLite keeps its index of the log in its own memory. The locks that it asks for are never taken.
    return this.database.exec('pragma locking_mode = exclusive; pragma temp_store = memory');
  }
}
