import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Skimmer } from '../../analyzer/fast/skimmer.ts';
import { corpus } from '../../bench/corpus.mjs';
import { parseJson } from '../../files/json.ts';
import { jsonReport } from '../../reports/json.ts';
import { FORMAT_NAMES } from '../../vendors/registry.ts';
import { analyzeFiles, cli, fixture, folder, jsonl } from '../support/files.js';
import { atif, atifStep, copilot, opencode, pi, STORY } from '../support/formats.js';
import { run, session } from '../support/session.js';

const check = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });
const quiet = Array.from({ length: 30 }, (_, at) => [`make ${at}`, 'ok']);
const long = [...quiet, ...STORY, ...quiet];
const recorded = readdirSync(fixture(''), { recursive: true })
  .filter((name) => /^(?:cases|hosts).*\.jsonl$/.test(name))
  .sort();
const background = [
  run('reel new', 'started', { fields: { toolUseResult: { backgroundTaskId: 'b1' } } }),
  run('cat b1.output', STORY[0][1]),
];
// Outputs without a marker that decide a verdict all the same.
const telling = [
  run('reel new', 'Command running in background with ID: b2.'),
  run('cat b2.output', STORY[0][1]),
  run('reel dev a/p.html 2>&1 | tail', "error: unknown command 'dev'"),
  run('reel new', 'PreToolUse:Bash hook error: not now', { error: true }),
];
const inSideFile = run('reel new', '<persisted-output>\nFull output saved to: /old/b9bza5biq.txt\n</persisted-output>');
const texts = [
  ...[telling, [inSideFile]].map((steps) => jsonl(session([...quiet.map((call) => run(...call)), ...steps]))),
  ...recorded.map((name) => readFileSync(fixture(name), 'utf8')),
  ...[copilot(long), pi(long), session([...quiet.map((call) => run(...call)), ...background])].map(jsonl),
  JSON.stringify(opencode(...long.map((call) => [call]))),
  JSON.stringify(atif(long.map(atifStep)), null, 1),
  cli(['timeline', fixture('cases/rejected/claude-stream/stdout.jsonl'), '--json']).stdout,
];

const SPELLINGS = [
  'next:',
  'NEXT Steps:',
  'n\\u0065xt:',
  'ne\\u001b[0mxt:',
  'next\\u001b[0m:',
  '**Next**:',
  '__next step__:',
  'then:',
];

test('the fast path gives the same bytes as a plain reading, on every format, with markers moved and rows damaged', async () => {
  const formats = new Set();
  const change = fc.record({
    keep: fc.nat(8),
    spelling: fc.constantFrom(...SPELLINGS),
    at: fc.nat(),
    cut: fc.nat(40),
    junk: fc.constantFrom(null, null, '', '"', '}', '\0', '\\', '\n', 'é'),
  });
  for (const text of texts) {
    await check(
      fc.asyncProperty(change, async ({ keep, spelling, at, cut, junk }) => {
        // Markers are taken out of all but the last part, so that rows are passed over before one turns up.
        const from = (text.length * keep) / 7;
        let changed = text.replace(/next( steps)?:/gi, (_, __, offset) => (offset < from ? 'then:' : spelling));
        if (junk !== null)
          changed = changed.slice(0, at % changed.length) + junk + changed.slice((at % changed.length) + cut);
        const files = { 'a.jsonl': changed, 'b.jsonl': session([run('ls')]), 'b9bza5biq.txt': 'next: reel side' };
        const plain = await analyzeFiles(files, { plain: true });
        for (const format of Object.keys(plain.formats)) formats.add(format);
        expect(jsonReport(await analyzeFiles(files))).toBe(jsonReport(plain));
      }),
      12,
    );
  }
  expect([...formats].sort()).toEqual(FORMAT_NAMES.filter((name) => name !== 'cursor').sort());
});

test('the skimmer takes for an object just what JSON.parse does, and cuts only the keys it is given', () => {
  const skimmer = Skimmer.create();
  const keys = ['usage', 'a'];
  const shape = { without: keys };
  const without = (text) => JSON.parse(text, (key, value) => (keys.includes(key) ? undefined : value));
  const object = fc.dictionary(
    fc.constantFrom('usage', 'a', 'ab', 'Usage'),
    fc.oneof(fc.jsonValue(), fc.record({ a: fc.jsonValue(), b: fc.double() })),
  );
  const junk = fc.constantFrom(
    '',
    '',
    '"',
    ',',
    ':',
    '}',
    ']',
    '\\',
    '\\u12',
    '0',
    '-',
    '.',
    'e',
    ' ',
    '\t',
    '\x01',
    'tru',
    'é',
  );
  check(
    fc.property(object, fc.nat(), fc.nat(2), junk, (value, at, cut, inserted) => {
      const whole = JSON.stringify(value);
      const bytes = Buffer.from(
        whole.slice(0, 1 + (at % whole.length)) + inserted + whole.slice(1 + (at % whole.length) + cut),
      );
      const text = bytes.toString();
      skimmer.load(bytes);
      const isValid = parseJson(text) !== undefined;
      expect(skimmer.isObject(0, bytes.length)).toBe(isValid);
      const slim = skimmer.project(0, bytes.length, shape);
      expect(slim && JSON.parse(slim)).toEqual(isValid ? without(text) : undefined);
    }),
    5000,
  );
  const row = Buffer.from('{"usage":{"x":[1]}, "b":[{"a":"gone","d":2},{},"e"],"c":{"a":1}}');
  skimmer.load(row);
  const only = { b: { only: { d: 'all' } }, c: 'presence' };
  expect(skimmer.project(0, row.length, { only })).toBe('{"b":[{"d":2},{},"e"],"c":0}');
});

test('the number of threads does not change a byte', () => {
  const cwd = folder();
  corpus(join(cwd, 'history'), { bytes: 8e6, markedEvery: 2 });
  const output = (...flags) => cli(['analyze', 'history', fixture('cases'), '--json', ...flags], { cwd }).stdout;
  const plain = output('--jobs', '1', '--plain');
  expect(JSON.parse(plain).totals.showings).toBeGreaterThan(100);
  expect(output('--jobs', '3')).toBe(plain);
});
