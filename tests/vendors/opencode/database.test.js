import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { SqliteReader } from '../../../lib/files/sqlite.ts';
import { analyzeFiles, brief, cli, fixture, folder } from '../../support/files.js';
import { RECORDED } from '../../support/recorded.js';
import { database, log, opened } from '../../support/sqlite.js';

const SQL = readFileSync(fixture('recorded/opencode/opencode.sql'), 'utf8');
const WHOLE = database(SQL);
const EARLY = database(`${SQL} delete from part where rowid > 4`);
/** Without the side file, the line in the middle of the long output is still in the database. */
const LINES = RECORDED.opencode.history;
const json = (args, options) => JSON.parse(cli(['analyze', '--json', ...args], options).stdout);

describe('opencode.db', () => {
  test("a row is the rowid of the part that holds the line, and a subagent's belongs to its parent", async () => {
    const { showings, sessions } = await analyzeFiles({ 'opencode.db': WHOLE });
    const source = opened(SQL);
    expect(brief({ showings })).toEqual(LINES);
    for (const { row, text } of showings)
      expect(source.selectValue('select data from part where rowid = ?', row)).toContain(`next: ${text}`);
    expect(sessions.map(({ id }) => id)).toEqual(source.selectValues('select id from session where parent_id is null'));
    expect(showings.at(-1).agent).toBe(source.selectValue('select id from session where parent_id not null'));
  });

  test('rows that are still in the write-ahead log count, and nothing is written', async () => {
    const files = { 'opencode.db': EARLY, 'opencode.db-wal': log(WHOLE) };
    const cwd = folder(files);
    expect(brief(await analyze(['.'], { cwd }))).toEqual(LINES);
    expect(Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name))]))).toEqual(files);
  });

  test('a transaction that the writer has not finished does not', async () => {
    const files = { 'opencode.db': EARLY, 'opencode.db-wal': log(WHOLE).subarray(0, -100) };
    expect(brief(await analyzeFiles(files))).toEqual(['reel new | ./reel dev | moot']);
  });

  test('the cache notices a change of the log alone, also behind a link', () => {
    const [data, cwd] = [folder({ 'opencode.db': EARLY }), folder()];
    symlinkSync(join(data, 'opencode.db'), join(cwd, 'linked'));
    expect(json(['linked'], { cwd }).showings).toHaveLength(1);
    writeFileSync(join(data, 'opencode.db-wal'), log(WHOLE));
    expect(brief(json(['linked'], { cwd }))).toEqual(LINES);
  });

  test('a query is run again when the writer has started its log again', async () => {
    const cwd = folder({ 'opencode.db': EARLY, 'opencode.db-wal': log(EARLY) });
    const reader = await SqliteReader.open(join(cwd, 'opencode.db'));
    expect(reader.rows('select count(*) from part')).toEqual([[4]]);
    writeFileSync(join(cwd, 'opencode.db-wal'), log(WHOLE, 2));
    expect(reader.rows('select count(*) from part')).toEqual(opened(SQL).selectArrays('select count(*) from part'));
    reader.close();
  });

  test("a fork's copies count once", async () => {
    const fork = `create temp table copy as select * from session where parent_id is null;
      update copy set id = 'fork' || id, time_created = time_created + 1e6; insert into session select * from copy;
      insert into message select 'fork' || id, 'fork' || session_id, time_created, time_updated, data from message;
      insert into part select 'fork' || id, 'fork' || message_id, 'fork' || session_id, 0, 0, data from part`;
    expect(brief(await analyzeFiles({ 'opencode.db': database(SQL + fork) }))).toEqual(LINES);
  });

  test('a call that still runs has no outcome', async () => {
    const running = `update part set data = json_remove(json_set(data, '$.state.status', 'running'), '$.state.output')
      where data like '%reel sign"%' and data not like '%next:%'`;
    const { showings } = await analyzeFiles({ 'opencode.db': database(SQL + running) });
    expect(showings.at(-1)).toMatchObject({ verdict: 'followed', succeeded: null });
  });

  test('a damaged row is named, and the rest is read', async () => {
    const analysis = await analyzeFiles({
      'opencode.db': database(`${SQL} update part set data = '{' where rowid = 4`),
    });
    expect([brief(analysis), analysis.problems]).toMatchObject([LINES, [{ file: 'opencode.db', row: 4 }]]);
  });

  test.each([
    ['another database', database('create table notes (text)'), "not OpenCode's"],
    ['a cut file', WHOLE.subarray(0, 5000), 'malformed'],
  ])('%s is refused with its name and the cause', (_, content, cause) => {
    const { status, stderr } = cli(['analyze', 'a.db'], { cwd: folder({ 'a.db': content }) });
    expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`a\\.db[^]*${cause}`))]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test('every command reads it, and so do threads', () => {
    const cwd = folder({ 'opencode.db': WHOLE, 'opencode-dev.db': database(`${SQL} delete from session`) });
    expect(brief(json(['.', '--jobs', '2', '-o', 'page.html'], { cwd }))).toEqual(LINES);
    expect(cli(['explain', 'reel dev', 'opencode.db'], { cwd }).flat).toMatch(/opencode\.db:3 .* row 6/);
    expect(JSON.parse(cli(['audit', 'opencode.db', '--json'], { cwd }).stdout).programs).toMatchObject([
      { name: 'reel', calls: 8, failed: 1, cut: 1 },
    ]);
    const timeline = cli(['timeline', 'opencode.db', '--json'], { cwd }).stdout;
    expect(brief(json(['-'], { input: timeline }))).toEqual(LINES);
    expect(brief(json(['-'], { input: WHOLE }))).toEqual(LINES);
  });
});
