// Records tests/fixtures/recorded/ again, through the real CLIs: `npm run record`, or `npm run record -- pi`.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { SqliteReader } from '../../dist/sqlite.cjs';
import { CHAT_DRIVERS } from './chat-drivers.js';
import { playStory } from './chat-story.js';

const KEPT = [
  '.copilot/session-state/*/events.jsonl',
  '.local/share/opencode/tool-output/*',
  '.local/share/opencode/shell/*/*.out',
  '.factory/sessions/*/*.{jsonl,json}',
  'pi-sessions/*.jsonl',
  '.qwen/projects/**',
  '.qwen/tmp/*/*.output',
];

const TABLES = {
  opencode: ['session', 'message', 'part'],
  'opencode-2': ['session_v2', 'session_message', 'session_part'],
};

/** The tables that hold sessions, as SQL. */
async function dump(path, tables) {
  const database = await SqliteReader.open(path);
  const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));
  const statements = tables.flatMap((table) => [
    ...database.rows('select sql from sqlite_schema where tbl_name = ? and sql not null', table).flat(),
    ...database.rows(`select * from ${table}`).map((row) => `insert into ${table} values (${row.map(literal)})`),
  ]);
  database.close();
  return `${statements.join(';\n')};\n`;
}

/** Takes out this machine's paths and the host's own prompt. */
const neutral = (text, home) =>
  text
    .replaceAll(home.slice(1), 'home/dev')
    .replaceAll(home.replace(/\W/g, '-'), '-home-dev')
    .replace(/^\{"type":"system\.message".*\n/gm, '')
    .replace(/^.*"role":"system".*\n/gm, '')
    .replace(/<system-reminder>.*<\/system-reminder>/g, '<system-reminder></system-reminder>');

/** Takes out most of each long run of numbers. */
const shortened = (text) =>
  text.replace(/((?:\d{1,4}(?:\n|\\n)){3})(?:\d{1,4}(?:\n|\\n)){10,}(?=\d{1,4}(?:\n|\\n))/g, '$1');

const asked = process.argv.slice(2);
for (const host of asked.length > 0 ? asked : Object.keys(CHAT_DRIVERS)) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'nextline-')));
  const { stdout } = await playStory(host, home);
  const kept = globSync(KEPT, { cwd: home, dot: true });
  const files = kept.map((path) => [`home/${path}`, readFileSync(join(home, path), 'utf8')]);
  if (TABLES[host])
    files.push(['opencode.sql', await dump(join(home, '.local/share/opencode/opencode.db'), TABLES[host])]);
  const folder = fileURLToPath(new URL(`../fixtures/recorded/${host}`, import.meta.url));
  rmSync(folder, { recursive: true, force: true });
  for (const [name, text] of [...files, ['stdout.jsonl', stdout]]) {
    const path = join(folder, neutral(name, home));
    mkdirSync(dirname(path), { recursive: true });
    // In Qwen Code's stream, only the length of an output tells that it was cut.
    writeFileSync(path, neutral(host === 'qwen' && text === stdout ? text : shortened(text), home));
  }
  rmSync(home, { recursive: true });
  console.log(`Recorded ${host}.`);
}
