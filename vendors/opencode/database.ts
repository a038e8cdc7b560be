import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { load } from '../../lib/files/on-demand.ts';
import { packageFile } from '../../lib/files/package-file.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { object, objects } from '../fields.ts';
import type { Format, Store } from '../format.ts';
import { readMessage } from './messages.ts';
import { Parts } from './parts.ts';
import { type Query, ROW, recordsOf } from './tables.ts';

/** A build that is no release adds its channel to the name. */
const NAME = /^opencode(?:-[\w.-]+)?\.db$/i;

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
        if (record.message) return readMessage(parts, object(record.message), row);
        if (record.session) parts.session(object(record.session));
        else if (record.prompt) parts.prompt(object(record.prompt), objects(record.parts), row);
        else if (record.reply) parts.reply(object(record.reply), row);
        else parts.part(object(record.part), row);
        return true;
      },
    };
  },
};
