import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { audit } from '../../../analyzer/audit/audit.ts';
import { readEntry, writeEntry } from '../../../analyzer/fast/cache/entry.ts';
import { prune } from '../../../analyzer/fast/cache/folder.ts';
import { defaultCacheFolder } from '../../../lib/files/cache-folder.ts';
import { brief, cli, fixture, folder, jsonl } from '../../support/files.js';
import { attachment, prompt, run, session } from '../../support/session.js';

const story = (line = 'reel dev') => session([run('reel new', `next: ${line}`), run('make'), run('reel dev')]);
const entriesIn = (cache) => readdirSync(join(cache, 'digests')).map((name) => join(cache, 'digests', name));

function project(files = { 'a.jsonl': story() }) {
  const [cwd, cache] = [folder(files), folder()];
  const read = async (options) => brief(await analyze(['a.jsonl'], { cwd, cache, ...options }));
  /** Changes the kept digest, so that a result shows whether it came from there. */
  const forge = (more) => {
    const [path] = entriesIn(cache);
    const entry = readEntry(path);
    const digest = Buffer.from(entry.digest.toString('latin1').replaceAll('reel new', 'reel old'), 'latin1');
    writeEntry(path, { ...entry, digest, ...more });
  };
  return { cwd, cache, read, forge };
}

test('a digest serves again under another window, but not for other markers or hints', async () => {
  const { read, forge } = project();
  await read();
  forge();
  expect(await read({ window: 1 })).toEqual(['reel old | reel dev | ignored']);
  for (const options of [
    { hints: true },
    { markers: ['then:'] },
    { plain: true },
    { cache: false },
    { everySession: true },
  ])
    expect(await read(options)).toEqual(['reel new | reel dev | followed']);
});

test('the digest of another build is made again', async () => {
  const { read, forge } = project();
  await read();
  forge({ build: 'other' });
  expect(await read({ window: 2 })).toEqual(['reel new | reel dev | followed']);
});

test('the last result serves again for the same settings and the same name of the file', async () => {
  const { cwd, cache, read, forge } = project();
  await read();
  forge();
  expect(await read()).toEqual(['reel new | reel dev | followed']);
  const { showings } = await analyze([join(cwd, 'a.jsonl')], { cwd, cache });
  expect(showings).toMatchObject([{ source: 'reel old', file: join(cwd, 'a.jsonl') }]);
});

test('a file that changed is read again, also with its old size and time', async () => {
  const { cwd, read } = project();
  const path = join(cwd, 'a.jsonl');
  utimesSync(path, 1000, 1000);
  await read();
  writeFileSync(path, jsonl(story('reel mix')));
  utimesSync(path, 1000, 1000);
  expect(await read()).toEqual(['reel new | reel mix | ignored']);
});

test('a side file that appears later is seen', async () => {
  const saved = '<persisted-output>\nFull output saved to: /old/b9bza5biq.txt\n</persisted-output>';
  const { cwd, read } = project({ 'a.jsonl': session([run('reel new', saved)]) });
  expect(await read()).toEqual([]);
  writeFileSync(join(cwd, 'b9bza5biq.txt'), 'next: reel side');
  expect(await read()).toEqual(['reel new | reel side | undelivered']);
});

test('a side file is seen when its folder appears later', async () => {
  const saved = '<persisted-output>\nFull output saved to: /old/tool-results/b9bza5biq.txt\n</persisted-output>';
  const { cwd, read } = project({ 'a.jsonl': session([run('reel new', saved)]) });
  expect(await read()).toEqual([]);
  mkdirSync(join(cwd, 'a/tool-results'), { recursive: true });
  writeFileSync(join(cwd, 'a/tool-results/b9bza5biq.txt'), 'next: reel side');
  expect(await read()).toEqual(['reel new | reel side | undelivered']);
});

test("an audit's digest, which has the runs of hooks too, gives the same analysis", async () => {
  const quietHook = attachment({ type: 'hook_success', hookEvent: 'SessionStart', command: './start.sh' });
  const { cwd, cache } = project({ 'a.jsonl': session([quietHook, run('reel new', 'next: reel dev')]) });
  const fresh = await analyze(['a.jsonl'], { cwd, hints: true });
  expect((await audit(['a.jsonl'], { cwd, cache })).hooks).toHaveLength(1);
  expect(await analyze(['a.jsonl'], { cwd, cache, hints: true })).toEqual(fresh);
});

test('a torn entry is made again', async () => {
  const { cache, read } = project();
  const first = await read();
  const [entry] = entriesIn(cache);
  const whole = readFileSync(entry, 'latin1');
  for (const torn of ['', whole.slice(0, -9), whole.replace('reel new', 'reel old')]) {
    writeFileSync(entry, torn, 'latin1');
    expect([readEntry(entry), await read(), readEntry(entry)?.depth]).toEqual([undefined, first, 'lines']);
  }
});

const quiet = session([run('make')]);

test('a file without a line is kept too, until it changes', async () => {
  const { cwd, cache } = project({ 'a.jsonl': quiet, 'b.jsonl': quiet });
  const read = () => analyze(['.'], { cwd, cache });
  expect([(await read()).totals.showings, entriesIn(cache).length]).toEqual([0, 2]);
  writeFileSync(join(cwd, 'a.jsonl'), jsonl(story()));
  expect((await read()).totals.showings).toBe(1);
  expect((await analyze(['.'], { cwd, cache, everySession: true })).sessions).toHaveLength(2);
});

test('a cache that cannot be written only costs time', async () => {
  const { cwd, read } = project();
  expect(await read({ cache: join(cwd, 'a.jsonl') })).toEqual(['reel new | reel dev | followed']);
});

test('an entry is for its owner alone, and holds no credential', async () => {
  const secret = 'Zx81kQ0pLm3vB7nT2wYc9rD4';
  const rows = session([
    prompt(`use API_KEY=${secret}`),
    run(`TOKEN=${secret} reel new`, `password: ${secret}\nnext: reel dev --token ${secret}`),
    run('reel dev', `unknown flag: --secret=${secret}`),
  ]);
  const { cache, read } = project({ 'a.jsonl': rows });
  await read();
  const [entry] = entriesIn(cache);
  expect([statSync(join(cache, 'digests')).mode & 0o777, statSync(entry).mode & 0o777]).toEqual([0o700, 0o600]);
  expect(readFileSync(entry, 'utf8')).toContain('reel dev --token [masked]');
  expect(readFileSync(entry, 'utf8')).not.toContain(secret);
});

test('the oldest entries go when the cache is full, and nothing else', () => {
  const names = [...'abc'].map((letter) => `${letter.repeat(40)}.digest`);
  const cache = folder(Object.fromEntries(['notes.txt', ...names].map((name) => [name, 'x'.repeat(5000)])));
  for (const [age, name] of ['notes.txt', ...names].entries()) utimesSync(join(cache, name), 1000 + age, 1000 + age);
  prune(cache, 10_000);
  expect(readdirSync(cache)).toEqual([...names.slice(1), 'notes.txt']);
});

test('a relative XDG_CACHE_HOME is ignored', () => {
  expect(defaultCacheFolder({ XDG_CACHE_HOME: '/c', HOME: '/h' })).toBe('/c/nextline');
  expect(defaultCacheFolder({ XDG_CACHE_HOME: 'c', HOME: '/h' })).toBe('/h/.cache/nextline');
});

test('the CLI prints the same bytes with --no-cache, on a first run and from the cache', () => {
  const home = folder();
  const output = (...flags) =>
    cli(['analyze', fixture('cases'), '--hints', '--json', ...flags], { env: { XDG_CACHE_HOME: home } }).stdout;
  const without = output('--no-cache');
  expect(existsSync(join(home, 'nextline'))).toBe(false);
  expect(output()).toBe(without);
  const filesIn = (entry) => (entry.endsWith('.digest') ? [entry] : readFileSync(entry, 'utf8').trim().split('\n'));
  expect(entriesIn(join(home, 'nextline')).flatMap(filesIn).length).toBe(JSON.parse(without).totals.files);
  expect(output()).toBe(without);
});
