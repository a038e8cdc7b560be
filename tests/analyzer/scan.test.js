import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Neighbours } from '../../analyzer/input/neighbours.ts';
import { needlesFor } from '../../analyzer/scan/needles.ts';
import { readIfLineless } from '../../analyzer/scan/scan.ts';
import { Skimmer } from '../../analyzer/scan/skimmer.ts';
import { corpus } from '../../bench/corpus.mjs';
import { parseJson } from '../../files/json.ts';
import { jsonReport } from '../../reports/json.ts';
import { FORMAT_NAMES, FORMATS } from '../../vendors/registry.ts';
import { View } from '../../vendors/view.ts';
import { analyzeFiles, cli, fixture, folder, jsonl } from '../support/files.js';
import { atif, atifStep, copilot, opencode, pi, STORY } from '../support/formats.js';
import { read, run, says, session } from '../support/session.js';

const check = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });
const quiet = Array.from({ length: 30 }, (_, at) => [`make ${at}`, 'ok']);
const long = [...quiet, ...STORY, ...quiet];
const recorded = readdirSync(fixture(''), { recursive: true })
  .filter((name) => /^(?:cases|hosts|recorded).*\.jsonl$/.test(name))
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

const NAMES = ['a', 'b', 'id', 'type', 'text', 'sixteen_letters_', 'sixteen_letters_a', 'sixteen_letters_b'];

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

test('the scanner gives the same bytes as a plain reading, on every format, with markers moved and rows damaged', async () => {
  const formats = new Set();
  const change = fc.record({
    keep: fc.nat(8),
    spelling: fc.constantFrom(...SPELLINGS),
    at: fc.nat(),
    cut: fc.nat(40),
    markers: fc.constantFrom([], [], ['then:'], ['th[e]n:']),
    junk: fc.constantFrom(null, null, '', '"', '}', '\0', '\\', '\n', 'é'),
  });
  for (const text of texts) {
    await check(
      fc.asyncProperty(change, async ({ keep, spelling, at, cut, junk, markers }) => {
        // Markers are taken out of all but the last part, so that rows are passed over before one turns up.
        const from = (text.length * keep) / 7;
        let changed = text.replace(/next( steps)?:/gi, (_, __, offset) => (offset < from ? 'then:' : spelling));
        if (junk !== null)
          changed = changed.slice(0, at % changed.length) + junk + changed.slice((at % changed.length) + cut);
        const files = { 'a.jsonl': changed, 'b.jsonl': session([run('ls')]), 'b9bza5biq.txt': 'next: reel side' };
        const plain = await analyzeFiles(files, { markers, plain: true });
        for (const format of Object.keys(plain.formats)) formats.add(format);
        expect(jsonReport(await analyzeFiles(files, { markers }))).toBe(jsonReport(plain));
      }),
      6,
    );
  }
  expect(FORMAT_NAMES.filter((name) => FORMATS[name].scan && !formats.has(name))).toEqual([]);
});

const withId = ({ calls: [call] }) => ({ calls: [{ ...call, id: 'toolu_01Xk4mPq7Rz2Lw9Bv3Nc' }] });

test.each([
  ['no marker', [run('make', 'ok')], true],
  ["a marker in the agent's prose", [says('Next steps: run the tests')], true],
  ['a marker in code', [run('cat a.js', 'const list = { next: null };')], true],
  ['a line in a document that was read', [withId(read('notes.md', 'next: reel dev'))], true],
  ['a line in a log that was read', [withId(read('b1.output', 'next: reel dev'))], false],
  ['a line', [run('reel new', 'next: reel dev')], false],
  ['a line in colour', [run('reel new', '\x1b[1mne\x1b[0mxt: reel dev')], false],
])('a session with %s is passed over: %s', async (_, steps, passedOver) => {
  const path = join(folder({ 'a.jsonl': session([...quiet.map((call) => run(...call)), ...steps]) }), 'a.jsonl');
  const reading = await readIfLineless({ path, name: 'a.jsonl' }, [], Skimmer.get(), {
    neighbours: new Neighbours(path),
  });
  expect(reading?.format).toBe(passedOver ? 'claude' : undefined);
});

test.each([
  ['Then:', 'then:'],
  ['steps?:', 'step'],
  ['todo\\(', 'todo'],
  ['then:|now:', undefined],
  ['→', undefined],
])("the needle of a user's marker %j is %j", (marker, needle) => expect(needlesFor([marker])?.at(-1)).toBe(needle));

function viewOfRow(bytes) {
  const skimmer = Skimmer.get();
  skimmer.load(bytes);
  return skimmer.view(0, bytes.length);
}

/** What a view gives when it is asked for each field that `like` has. A name that no reader would spell is not asked for. */
function askedOf(value, like) {
  if (Array.isArray(value)) return value.map((item, at) => askedOf(item, like[at]));
  if (!(value instanceof View)) return value;
  expect(value.whole()).toEqual(like);
  for (const name of NAMES) expect(value.has(name)).toBe(Object.hasOwn(like, name));
  const asked = ([name, inner]) => [name, NAMES.includes(name) ? askedOf(value.get(name), inner) : inner];
  return Object.fromEntries(Object.entries(like).map(asked));
}

test('a view of a row gives what Node parses, whatever its bytes', () => {
  const name = fc.constantFrom(...NAMES);
  const scalar = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ maxLength: 150, size: 'max' }),
    fc.double(),
    fc.nat(),
    name,
  );
  const value = fc.oneof(fc.jsonValue(), scalar, fc.array(fc.dictionary(name, scalar), { maxLength: 3 }));
  const texts = [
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
    '\\é',
  ];
  const junk = fc.oneof(
    fc.constantFrom(...texts).map((text) => Buffer.from(text)),
    fc
      .array(fc.constantFrom(0x80, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xa0, 0xf0, 0xf4, 0x90, 0xff), { maxLength: 4 })
      .map((bytes) => Buffer.from(bytes)),
  );
  check(
    fc.property(fc.dictionary(name, value), fc.nat(), fc.nat(2), junk, (object, at, cut, inserted) => {
      const whole = Buffer.from(JSON.stringify(object));
      const from = 1 + (at % whole.length);
      const bytes = Buffer.concat([whole.subarray(0, from), inserted, whole.subarray(from + cut)]);
      const parsed = parseJson(bytes.toString());
      const view = viewOfRow(bytes);
      if (view) expect(askedOf(view, parsed)).toEqual(parsed);
      else expect(parsed === undefined || /\\(?:[^"\\]|\\.|")*"\s*:/.test(bytes.toString())).toBe(true);
    }),
    5000,
  );
});

test.each([
  ['the last of two fields with one name', '{"a":1,"a":"x"}'],
  ['every escape', '{"a":"\\"\\\\\\/\\b\\f\\n\\r\\t\\u00E9\\ud83d\\ude00\\udc00"}'],
  ['numbers that are no small counts', '{"a":[99999999,100000000,-1,-0,1.5,1e3,12345678901234567890]}'],
  ['a string that opens like the one before it', '{"a":"same","b":"same\\"","id":"sam"}'],
  ['spaces', '{ "a" : [ 1 , { "b" : null } , [ ] ] , "b" : { } } \r'],
])('a view gives %s', (_, row) => {
  expect(askedOf(viewOfRow(Buffer.from(row)), JSON.parse(row))).toEqual(JSON.parse(row));
});

test.each([
  ['a key with an escape', '{"typ\\u0065":"user"}'],
  ['deep nesting', `{"a":${'['.repeat(300)}${']'.repeat(300)}}`],
  ['more values than an outline holds', `{"a":[${'0,'.repeat(60_000)}0]}`],
])('a row with %s is left to the full parser', (_, row) => expect(viewOfRow(Buffer.from(row))).toBeUndefined());

test('the number of threads does not change a byte', () => {
  const cwd = folder();
  corpus(join(cwd, 'history'), { bytes: 8e6, markedEvery: 2 });
  const output = (...flags) => cli(['analyze', 'history', fixture('cases'), '--json', ...flags], { cwd }).stdout;
  const plain = output('--jobs', '1', '--plain');
  expect(JSON.parse(plain).totals.showings).toBeGreaterThan(100);
  expect(output('--jobs', '3', '--no-cache')).toBe(plain);
});
