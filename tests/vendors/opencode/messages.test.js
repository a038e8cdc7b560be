import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyzeFiles, analyzeOne, brief, fixture } from '../../support/files.js';
import { STORY } from '../../support/formats.js';
import { RECORDED } from '../../support/recorded.js';
import { database } from '../../support/sqlite.js';

const [ONE, TWO] = ['opencode', 'opencode-2'].map((host) =>
  readFileSync(fixture(`recorded/${host}/opencode.sql`), 'utf8'),
);
const read = (sql) => analyzeFiles({ 'opencode.db': database(sql) });
const WITHOUT_SIDE_FILE = RECORDED['opencode-2'].history.filter((showing) => !showing.endsWith('undelivered'));
const mainOf = (table) => `(select id from ${table} where parent_id is null)`;
const [[NEW, LINE], [DEV]] = STORY;

test('the sessions of both versions are read from one database', async () => {
  const [old, current, both] = await Promise.all([ONE, TWO, ONE + TWO].map(read));
  expect(brief(both).sort()).toEqual([...brief(old), ...brief(current)].sort());
  expect(brief(current)).toEqual(WITHOUT_SIDE_FILE);
});

test('a session that version 2 took over counts once', async () => {
  const tookOver = `delete from session where parent_id not null; update message set session_id = ${mainOf('session_v2')}
    where session_id = ${mainOf('session')}; update session set id = ${mainOf('session_v2')}`;
  expect(brief(await read(ONE + TWO + tookOver))).toEqual(WITHOUT_SIDE_FILE);
});

test('a reply that has not ended is read from its parts', async () => {
  const unsettled = `insert into session_part select id, session_id, 0, 'tool', null, 1, 1, data -> '$.content[0]'
    from session_message where type = 'assistant'; update session_message set data = json_set(data, '$.content', json('[]'))`;
  expect(brief(await read(TWO + unsettled))).toEqual(WITHOUT_SIDE_FILE);
});

test("a fork's copies count once, with their tokens", async () => {
  const fork = `insert into session_v2 (id, project_id, slug, directory, version, time_created, time_updated)
      values ('ses_fork', 'p', 's', '/p', '2', 9e12, 9e12);
    insert into session_message select id || 'f', 'ses_fork', type, seq, time_created, time_updated, data
      from session_message where session_id = (select min(parent_id) from session_v2)`;
  const [alone, forked] = await Promise.all([TWO, TWO + fork].map(read));
  const spent = ({ sessions }) => sessions.reduce((sum, { tokens }) => sum + (tokens?.input ?? 0), 0);
  expect([brief(forked), spent(forked)]).toEqual([brief(alone), spent(alone)]);
});

const reply = (command, state) => ({
  type: 'assistant',
  content: [{ type: 'tool', name: 'shell', state: { status: 'completed', input: { command }, ...state } }],
});
const exported = (...messages) =>
  JSON.stringify({ info: { id: 'ses_1', location: { directory: '/p' } }, messages }, null, 2);

test("in an export, a background command's line arrives with the notice that it ended", async () => {
  const ended = {
    type: 'synthetic',
    metadata: { shellID: 'sh_1', exit: 0 },
    text: `<shell id="sh_1">\n${LINE}\n</shell>`,
  };
  const analysis = await analyzeOne(
    exported(reply(NEW, { metadata: { status: 'running', shellID: 'sh_1' } }), ended, reply(DEV), { type: 'idle' }),
  );
  expect([brief(analysis), analysis.sessions[0].project, analysis.problems]).toEqual([
    [`${NEW} | ${DEV} | followed`],
    '/p',
    [],
  ]);
});
