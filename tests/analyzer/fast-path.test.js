import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Skimmer } from '../../analyzer/fast/skimmer.ts';
import { FORMAT_NAMES } from '../../analyzer/formats/registry.ts';
import { parseJson } from '../../analyzer/input/salvage.ts';
import { corpus } from '../../bench/corpus.mjs';
import { jsonReport } from '../../reports/json.ts';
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
const texts = [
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
      skimmer.load(bytes, 0, bytes.length);
      expect(skimmer.isObject()).toBe(parseJson(text) !== undefined);
      const slim = skimmer.without(keys);
      if (slim !== undefined) expect(without(slim)).toEqual(without(text));
    }),
    5000,
  );
  const row = Buffer.from('{"usage":{"x":[1]},"b":{"a":"gone"},"c":1}');
  skimmer.load(row, 0, row.length);
  expect(skimmer.without(keys)).toBe('{"b":{"a":0},"c":1}');
});

test('the number of threads does not change a byte', () => {
  const cwd = folder();
  corpus(join(cwd, 'history'), { bytes: 8e6, markedEvery: 2 });
  const output = (...flags) => cli(['analyze', 'history', fixture('cases'), '--json', ...flags], { cwd }).stdout;
  const plain = output('--jobs', '1', '--plain');
  expect(JSON.parse(plain).totals.showings).toBeGreaterThan(100);
  expect(output('--jobs', '3')).toBe(plain);
});
