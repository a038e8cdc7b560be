import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isObject, type JsonObject, parseJson } from '../../lib/files/json.ts';
import { load } from '../../lib/files/on-demand.ts';
import { packageFile } from '../../lib/files/package-file.ts';
import type { SqliteReader } from '../../lib/files/sqlite.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { object, objects, string } from '../fields.ts';
import type { Format, Store, StoredRecord } from '../format.ts';
import { Parts } from './parts.ts';

/** A build that is no release adds its channel to the name. */
const NAME = /^opencode(?:-[\w.-]+)?\.db$/i;
/** The type of the records that are made here. */
const ROW = 'opencode.db';

const SESSIONS = 'select id, parent_id, directory from session order by time_created, id';
const MESSAGES = 'select id from message where session_id = ? order by time_created, id';
// Bytes leave SQLite faster than text.
const PARTS = `select 0, cast(data as blob), '' as id from message where id = ?1
  union all select rowid, cast(data as blob), id from part where message_id = ?1 order by id`;

type Query = SqliteReader['rows'];

const decoder = new TextDecoder();

function parsed(data: unknown): JsonObject | undefined {
  const value = data instanceof Uint8Array ? parseJson(decoder.decode(data)) : undefined;
  return isObject(value) ? value : undefined;
}

/** A record's row is the rowid of its part. */
function* messageRecords(query: Query, id: string): Generator<StoredRecord> {
  const [message, ...parts] = query(PARTS, id).map(([row, data]): StoredRecord => [parsed(data), Number(row)]);
  const [info, row] = [message?.[0], parts[0]?.[1]];
  if (row === undefined) return;
  if (info?.role === 'user') {
    yield [{ type: ROW, prompt: info, parts: parts.map(([part]) => part) }, row];
    return;
  }
  yield [info && { type: ROW, reply: info }, row];
  for (const [part, at] of parts) yield [part && { type: ROW, part }, at];
}

function* recordsOf(query: Query, isWanted: (cwd: string) => boolean): Generator<StoredRecord> {
  const roots = new Map<unknown, unknown>();
  for (const [id, parent, directory] of query(SESSIONS)) {
    // A subagent may start its own, and all belong to the first session.
    const parentID = parent ? (roots.get(parent) ?? parent) : undefined;
    roots.set(id, parentID);
    if (!isWanted(string(directory))) continue;
    yield [{ type: ROW, session: { id, parentID, directory } }, 1];
    for (const [message] of query(MESSAGES, id ?? '')) yield* messageRecords(query, string(message));
  }
}

function explained(error: unknown): UserError {
  const cause = causeOf(error).replace(/^SQLITE_\w+: sqlite3 result code \d+: /, '');
  const isOther = /^no such (?:table|column)/.test(cause);
  const text = isOther ? `it is a SQLite database, but not OpenCode's in a known version (${cause})` : cause;
  return new UserError(text, { cause: error });
}

const store: Store = {
  name: NAME,
  recognises: (head) => head.toString('latin1').startsWith('SQLite format 3\0'),
  companions: (path) => [`${realpathSync(path)}-wal`],
  async *records(path, isWanted) {
    const sqlite: typeof import('../../lib/files/sqlite.ts') = load(packageFile('dist/sqlite.cjs'));
    const database = await sqlite.SqliteReader.open(path);
    const query: Query = (sql, ...values) => {
      try {
        return database.rows(sql, ...values);
      } catch (error) {
        throw explained(error);
      }
    };
    try {
      yield* recordsOf(query, isWanted);
    } finally {
      database.close();
    }
  },
};

export const opencodeDatabase: Format = {
  title: 'OpenCode',
  host: 'opencode',
  store,
  sideFolder: 'tool-output',
  recognises: (record) => record.type === ROW,
  history: {
    // The databases alone are named, since their folder also holds the user's keys and snapshots of projects.
    folders(env, home) {
      const folder = join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode');
      const found = existsSync(folder) ? readdirSync(folder).filter((name) => NAME.test(name)) : [];
      const names = [env.OPENCODE_DB || 'opencode.db', ...found];
      return [...new Set(names.map((name) => resolve(folder, name)))];
    },
  },
  open(context) {
    const parts = new Parts(context);
    return {
      end: () => parts.endStep(),
      read(record, row) {
        if (record.session) parts.session(object(record.session));
        else if (record.prompt) parts.prompt(object(record.prompt), objects(record.parts), row);
        else if (record.reply) parts.reply(object(record.reply), row);
        else parts.part(object(record.part), row);
        return true;
      },
    };
  },
};
