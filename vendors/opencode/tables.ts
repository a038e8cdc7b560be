// Version 1 has the tables session, message and part. Version 2 has its own beside them, and copies old sessions over.
import { isObject, type JsonObject, parseJson } from '../../lib/files/json.ts';
import type { SqliteReader } from '../../lib/files/sqlite.ts';
import { string } from '../fields.ts';
import type { StoredRecord } from '../format.ts';

/** The type of the records that are made here. */
export const ROW = 'opencode.db';

export type Query = SqliteReader['rows'];

const decoder = new TextDecoder();

/** Bytes leave SQLite faster than text, so each `data` is asked for as a blob. */
function parsed(data: unknown): JsonObject | undefined {
  const value = data instanceof Uint8Array ? parseJson(decoder.decode(data)) : undefined;
  return isObject(value) ? value : undefined;
}

const MESSAGE_AND_PARTS = `select 0, cast(data as blob), '' as id from message where id = ?1
  union all select rowid, cast(data as blob), id from part where message_id = ?1 order by id`;

/** A record's row is the rowid of its part. */
function* recordsOfVersion1(query: Query, session: string): Generator<StoredRecord> {
  for (const [id = ''] of query('select id from message where session_id = ? order by time_created, id', session)) {
    const [message, ...parts] = query(MESSAGE_AND_PARTS, id).map(
      ([row, data]): StoredRecord => [parsed(data), Number(row)],
    );
    const [info, row] = [message?.[0], parts[0]?.[1]];
    if (row === undefined) continue;
    if (info?.role === 'user') yield [{ type: ROW, prompt: info, parts: parts.map(([part]) => part) }, row];
    else {
      yield [info && { type: ROW, reply: info }, row];
      for (const [part, at] of parts) yield [part && { type: ROW, part }, at];
    }
  }
}

/** A record's row is the rowid of its message. A reply that has not ended keeps its content in `session_part`. */
function* recordsOfVersion2(query: Query, session: string, hasParts: boolean): Generator<StoredRecord> {
  const messages = query('select rowid, id, type from session_message where session_id = ? order by seq', session);
  for (const [row, id = '', type] of messages) {
    const data = parsed(query('select cast(data as blob) from session_message where id = ?', id)[0]?.[0]);
    const parts = hasParts
      ? query('select cast(data as blob) from session_part where message_id = ? order by ordinal', id)
      : [];
    const content = parts.length > 0 ? parts.flat().map(parsed) : data?.content;
    yield [data && { type: ROW, message: { ...data, type, content } }, Number(row)];
  }
}

interface Session {
  parent: unknown;
  directory: unknown;
  created: number;
  /** The time of its last message. */
  last: number;
  version: 1 | 2;
}

/** By id, oldest first. A session that both versions hold is read where it went on for longer. */
function sessionsOf(query: Query, tables: Set<unknown>): [string, Session][] {
  const sessions = new Map<string, Session>();
  const add = (version: 1 | 2, table: string, messages: string) => {
    const lastMessage = `select max(time_created) from ${messages} where session_id = s.id`;
    const rows = query(`select id, parent_id, directory, time_created, (${lastMessage}) from ${table} s order by id`);
    for (const [id, parent, directory, created, last] of rows) {
      const session = { parent, directory, created: Number(created), last: Number(last), version };
      if (session.last >= (sessions.get(string(id))?.last ?? 0)) sessions.set(string(id), session);
    }
  };
  // Where there is neither, the failed query says what is missing.
  if (tables.has('message') || !tables.has('session_v2')) add(1, 'session', 'message');
  if (tables.has('session_v2')) add(2, 'session_v2', 'session_message');
  return [...sessions].sort(([, a], [, b]) => a.created - b.created);
}

export function* recordsOf(query: Query, isWanted: (cwd: string) => boolean): Generator<StoredRecord> {
  const tables = new Set<unknown>(query('select name from sqlite_schema').flat());
  const roots = new Map<unknown, unknown>();
  for (const [id, { parent, directory, version }] of sessionsOf(query, tables)) {
    // A subagent may start its own, and all belong to the first session.
    const parentID = parent ? (roots.get(parent) ?? parent) : undefined;
    roots.set(id, parentID);
    if (!isWanted(string(directory))) continue;
    yield [{ type: ROW, session: { id, parentID, directory } }, 1];
    yield* version === 1 ? recordsOfVersion1(query, id) : recordsOfVersion2(query, id, tables.has('session_part'));
  }
}
