import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { readTranscript } from '../../../analyzer/read/transcript.ts';
import { analyzeFiles, analyzeOne, brief, cli, folder, jsonl, verdicts, zstd } from '../../support/files.js';
import { context, prompt, repeated, run, session } from '../../support/session.js';

const rows = session([
  prompt('gö'),
  run('reel new', 'next: reel dev'),
  run('reel dev', 'next: reel ship'),
  run('make'),
]);
const text = jsonl(rows);
const CLEAN = ['reel new | reel dev | followed', 'reel dev | reel ship | ignored'];

describe('an ordinary file gives the clean result', () => {
  test.each(
    Object.entries({
      'a BOM': `\ufeff${text}`,
      'CRLF and blank rows': text.replaceAll('\n', '\r\n\r\n  \r\n'),
      'no last newline': text.trim(),
      'UTF-16LE': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'UTF-16BE': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      'invalid UTF-8': Buffer.from(text, 'latin1'),
      'a lone surrogate and a raw U+2028': text.replace('gö', '\\ud800\u2028'),
      gzip: gzipSync(text),
      zstd: zstd([Buffer.from(text)]),
      'zstd behind a skippable frame': Buffer.concat([
        Buffer.from('502a4d1803000000010203', 'hex'),
        zstd([Buffer.from(text)]),
      ]),
      're-indented rows': rows.map((row) => JSON.stringify(row, null, 2)).join('\n'),
      'rows of spaces in indented JSON': rows
        .map((row) => JSON.stringify(row, null, 2).replace('\n', '\n  \n'))
        .join('\n'),
      'one array': JSON.stringify(rows),
      'one indented array with a BOM': `\ufeff${JSON.stringify(rows, null, '\t')}`,
      'its rows appended again': text + text,
      'one uuid on every row': jsonl(rows.map((row) => ({ ...row, uuid: 'same' }))),
      'every id redacted': text.replace(/"(?:s1-\d+|toolu_\w+|msg_\d+)"/g, '"REDACTED"'),
      'every id and time alike': text.replace(/"(?:s1-\d+|toolu_\w+|msg_\d+|2026-[^"]+)"/g, '"x"'),
    }),
  )('with %s', async (_, content) => {
    const analysis = await analyzeOne(content);
    expect(brief(analysis)).toEqual(CLEAN);
    expect(analysis.problems).toEqual([]);
  });

  test('and in indented JSON the row is the one that holds the line', async () => {
    const indented = JSON.stringify(rows, null, 2);
    const { showings } = await analyzeOne(indented);
    expect(showings.map(({ row }) => indented.split('\n')[row - 1].trim())).toEqual([
      '"content": "next: reel dev",',
      '"content": "next: reel ship",',
    ]);
  });
});

describe('damage is reported with its row, and every whole record is kept', () => {
  const [first, ...rest] = text.split('\n');
  test.each([
    ['a torn last row', `${text}{"type":"user","mess`, 8],
    ['a torn row glued to the next', `${first}\n{"type":"user","message":{"content":"a \\" {${rest.join('\n')}`, 2],
    ['a torn first row', `{"type":"us\n${text}`, 1],
    ['NUL padding', `${first}\n\0\0\0\0${rest.join('\n')}`, 2],
    ['log text', `${first}\n[warn] slow\n${rest.join('\n')}`, 2],
    ['a title', `Session of Monday\n${text}`, 1],
    ['a title above an array', `Session of Monday\n${JSON.stringify(rows, null, 2)}`, 1],
    [
      'a torn indented record',
      `{\n  "type": "user",\n  "mess\n${rows.map((row) => JSON.stringify(row, null, 2)).join('\n')}`,
      4,
    ],
    ['an array that breaks off', JSON.stringify(rows).slice(0, -20), 1],
    [
      'a record that nests too deeply',
      `[\n{"a":${'['.repeat(5000)}\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]`,
      2,
    ],
    ['a cut gzip file', gzipSync(text).subarray(0, -8), 7],
  ])('%s', async (_, content, row) => {
    const analysis = await analyzeOne(content);
    expect(brief(analysis)).toEqual(CLEAN);
    expect(analysis.problems).toMatchObject([{ file: 'a.jsonl', row }]);
  });

  test('a result whose call is lost is not counted in silence', async () => {
    const { showings, problems } = await analyzeOne(rows.slice(2));
    expect(showings).toHaveLength(1);
    expect(problems).toMatchObject([{ row: 1, message: expect.stringContaining('its call is not in the file') }]);
  });

  test('rows that are mostly not understood get a warning', async () => {
    const { problems } = await analyzeOne(rows.map((row, at) => (at < 2 ? row : { ...row, type: 'turn' })));
    expect(problems).toMatchObject([
      { row: 3, message: expect.stringContaining('5 of its first 7 records are not understood') },
    ]);
  });
});

describe('copies count once', () => {
  test('in a resumed file, where the copy that saw the answer decides', async () => {
    const resumed = rows.map((row) => ({ ...row, sessionId: 's2' }));
    expect(brief(await analyzeFiles({ 'a.jsonl': rows.slice(0, 3), 'b.jsonl': resumed }))).toEqual(CLEAN);
  });

  test('in compressed files beside the plain one', async () => {
    const analysis = await analyzeFiles({
      'a.jsonl': text,
      'a.jsonl.gz': gzipSync(text),
      'a.jsonl.zst': zstd([Buffer.from(text)]),
    });
    expect([analysis.totals.files, brief(analysis)]).toEqual([1, CLEAN]);
  });

  test('but ids that restart in every run are no copies', async () => {
    const later = repeated(2, 'reel strip', { day: '2026-03-02' });
    expect((await analyzeFiles({ 'a.jsonl': repeated(2), 'b.jsonl': later })).totals.showings).toBe(4);
  });

  test('and sessions joined into one file stay apart', async () => {
    const { totals, lines } = await analyzeOne([...repeated(2), ...repeated(3, 'reel strip', { id: 's2' })]);
    expect([totals.sessions, lines[0].repeat.longestRun]).toEqual([2, 3]);
  });
});

describe('folders', () => {
  test('subagents are found, companions are skipped quietly, and an unknown format is named', async () => {
    const analysis = await analyzeFiles({
      's/subagents/workflows/w/AGENT-1.JSONL': rows.map((row) => ({ ...row, isSidechain: true, agentId: 'x' })),
      's/subagents/workflows/w/journal.jsonl': [{ type: 'started', message: 'x' }],
      's/subagents/agent-1.meta.json': '{"agentType":"x"}',
      'notes.txt': 'next: reel dev',
      'other.jsonl': [{ speaker: 'me', content: 'hi' }],
      'cursor.jsonl': [{ role: 'user', message: { content: [{ type: 'text', text: 'hi' }] } }],
    });
    expect(brief(analysis)).toEqual(CLEAN);
    expect(analysis.skipped).toEqual([]);
    expect(analysis.problems).toMatchObject([
      { file: 'cursor.jsonl', message: expect.stringContaining('records no tool output') },
      { file: 'other.jsonl', message: expect.stringContaining('no known transcript format') },
    ]);
  });

  test('a loop of folders loses nothing, and a link that leads nowhere is named', async () => {
    const cwd = folder({ 'd/a.jsonl': text });
    symlinkSync('..', join(cwd, 'd/up'));
    symlinkSync('self.jsonl', join(cwd, 'self.jsonl'));
    const analysis = await analyze(['.', 'd/*.jsonl'], { cwd });
    expect(brief(analysis)).toEqual(CLEAN);
    expect(analysis.problems).toMatchObject([{ file: 'self.jsonl', message: expect.stringContaining('form a loop') }]);
  });

  test('a name that is not UTF-8 is reported as that', async () => {
    const cwd = folder({ 'a.jsonl': text });
    writeFileSync(Buffer.from(join(cwd, 'café.jsonl'), 'latin1'), text);
    expect((await analyze(['.'], { cwd })).problems).toMatchObject([{ message: expect.stringContaining('not UTF-8') }]);
  });

  test('a file that grows is read as far as it went when it was opened', async () => {
    const path = join(folder({ 'a.jsonl': text }), 'a.jsonl');
    const onBytes = () => appendFileSync(path, jsonl(repeated(1, 'reel x', { id: 'late' })));
    const commands = [];
    const take = ({ command }) => command && commands.push(command);
    const { problems } = await readTranscript({ path, name: 'a.jsonl', named: true, size: 0 }, take, {
      onBytes,
      mayHoldLine: () => false,
    });
    expect([commands, problems]).toEqual([['reel new', 'reel dev', 'make'], []]);
    expect(readFileSync(path, 'utf8')).toContain('reel x');
  });
});

describe('size', () => {
  test('a record too large to hold is streamed, with the lines in its middle and at its end', async () => {
    const filler = 'frame rendered\n'.repeat(400_000);
    const analysis = await analyzeOne(
      session([run('reel new', `${filler}next: reel mix\n${filler}next: reel dev`), run('reel dev')]),
    );
    expect(brief(analysis)).toEqual(['reel new | reel mix | moot', 'reel new | reel dev | followed']);
    expect(analysis.problems).toEqual([]);
  });

  test('a command past the limit is reported', async () => {
    const { problems } = await analyzeOne(session([run(`echo ${'a'.repeat(1_000_001)}`)]));
    expect(problems).toMatchObject([{ row: 1, message: expect.stringContaining('1000000 characters') }]);
  });

  test('a file that expands past the limit is refused, and what came before is kept', async () => {
    const analysis = await analyzeOne(zstd([Buffer.from(text), ...Array(20_000).fill(131_072)]));
    expect(brief(analysis)).toEqual(CLEAN);
    expect(analysis.problems).toMatchObject([{ message: expect.stringContaining('expands past the limit') }]);
  });
});

test('a hook row written before its call belongs to that call', async () => {
  const steps = [run('ls'), context('PostToolUse', 'next: npm test', { toolUseID: 'toolu_2_0' }), run('npm test')];
  expect(verdicts(await analyzeOne(session(steps)))).toEqual(['moot']);
});

test.each([
  ['rows', text],
  ['a document', JSON.stringify(rows, null, 2)],
])("an error in nextline's own code is not taken for damage in %s", async (_, content) => {
  const path = join(folder({ 'a.jsonl': content }), 'a.jsonl');
  const reading = readTranscript({ path, name: 'a.jsonl', named: true, size: 0 }, (entry) => entry.missing.field, {
    mayHoldLine: () => false,
  });
  await expect(reading).rejects.toThrow(/reading 'field'.*while reading a\.jsonl:\d/);
});

test('UTF-16 without its BOM is named as that, and not as a crash', async () => {
  const { problems } = await analyzeOne(Buffer.from(jsonl(session([run('reel new', 'next: reel dev')])), 'utf16le'));
  expect(problems[0].message).toContain('UTF-16 without a BOM');
});

test('the parsed commands of long chains are not all held at once', () => {
  const chain = (at) => Array.from({ length: 100 }, (_, part) => `reel dev f${part}k${at}`).join(' && ');
  const steps = Array.from({ length: 600 }, (_, at) => [
    run('reel new demo', 'next: reel dev demo --x y'),
    run(chain(at), 'next: reel ship demo'),
  ]);
  const env = { NODE_OPTIONS: '--max-old-space-size=64' };
  const { stdout } = cli(['analyze', '.', '--json'], { cwd: folder({ 'a.jsonl': session(steps.flat()) }), env });
  expect(JSON.parse(stdout).totals.showings).toBe(1200);
});
