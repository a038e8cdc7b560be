import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { audit } from '../../../analyzer/audit/audit.ts';
import { NeedleSearch, needlesFor } from '../../../analyzer/fast/scan/needles.ts';
import { readIfLineless } from '../../../analyzer/fast/scan/scan.ts';
import { Skimmer } from '../../../analyzer/fast/scan/skimmer.ts';
import { MARKER_NEEDLES } from '../../../analyzer/lines/marker.ts';
import { Neighbours } from '../../../analyzer/read/neighbours.ts';
import { jsonReport } from '../../../reports/json.ts';
import { corpus } from '../../../scripts/bench/corpus.mjs';
import { FORMAT_NAMES, FORMATS } from '../../../vendors/registry.ts';
import { analyzeFiles, analyzeOne, brief, cli, fixture, folder, jsonl } from '../../support/files.js';
import { atif, atifStep, copilot, opencode, pi, STORY } from '../../support/formats.js';
import { attachment, read, run, says, session, write } from '../../support/session.js';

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

const SPELLINGS = [
  'next:',
  'NEXT Steps:',
  'n\\u0065xt:',
  'ne\\u001b[0mxt:',
  'next\\u001b[0m:',
  'n\\u001b[0m\\u001b[1;32mext:',
  'nex\\u001b[Kt:',
  'next\\u001b[0m\x9b1m:',
  '\\u001b[1mnext\x9b0m:',
  'the\\u0007n:',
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
    hints: fc.boolean(),
    junk: fc.constantFrom(null, null, '', '"', '}', '\0', '\\', '\n', 'é'),
  });
  for (const text of texts) {
    await check(
      fc.asyncProperty(change, async ({ keep, spelling, at, cut, junk, markers, hints }) => {
        // Markers are taken out of all but the last part, so that rows are passed over before one turns up.
        const from = (text.length * keep) / 7;
        let changed = text.replace(/next( steps)?:/gi, (_, __, offset) => (offset < from ? 'then:' : spelling));
        if (junk !== null)
          changed = changed.slice(0, at % changed.length) + junk + changed.slice((at % changed.length) + cut);
        const files = { 'a.jsonl': changed, 'b.jsonl': session([run('ls')]), 'b9bza5biq.txt': 'next: reel side' };
        const plain = await analyzeFiles(files, { markers, hints, plain: true });
        for (const format of Object.keys(plain.formats)) formats.add(format);
        expect(jsonReport(await analyzeFiles(files, { markers, hints }))).toBe(jsonReport(plain));
      }),
      8,
    );
  }
  expect(FORMAT_NAMES.filter((name) => FORMATS[name].scan && !formats.has(name))).toEqual([]);
});

const hookSays = (additionalContext) =>
  attachment({
    type: 'hook_success',
    hookEvent: 'Stop',
    stdout: JSON.stringify({ hookSpecificOutput: { additionalContext } }),
  });
const withId = ({ calls: [call] }) => ({ calls: [{ ...call, id: 'toolu_01Xk4mPq7Rz2Lw9Bv3Nc' }] });

test.each([
  ['no marker', [run('make', 'ok')], true],
  ["a marker in the agent's prose", [says('Next steps: run the tests')], true],
  ['a marker in code', [run('cat a.js', 'const list = { next: null };')], true],
  ['a line in a document that was read', [withId(read('notes.md', 'next: reel dev'))], true],
  ['a line in a log that was read', [withId(read('b1.output', 'next: reel dev'))], false],
  ['a line', [run('reel new', 'next: reel dev')], false],
  ["a line in colour inside a hook's JSON", [hookSays('ne\x1b[0mxt: reel dev')], false],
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

test('more markers than the skimmer has room for are found without it', async () => {
  const markers = Array.from({ length: 250 }, (_, at) => `then${at}:`);
  expect(needlesFor(markers)).toBeUndefined();
  const steps = [...quiet.map((call) => run(...call)), run('reel new', 'then249: reel dev')];
  expect(brief(await analyzeOne(session(steps), { markers }))).toEqual(['reel new | reel dev | moot']);
});

test('the search gives the first place of any needle, in either case', () => {
  const word = fc.stringMatching(/^[a-dA-D:]{3,16}$/);
  const text = fc.stringMatching(/^[a-dA-D:qQ ]{0,90}$/);
  check(
    fc.property(fc.array(word, { minLength: 1, maxLength: 20 }), text, text, (needles, before, after) => {
      const whole = before + needles[0] + after;
      const [skimmer, chunk] = [Skimmer.get(), Buffer.from(whole)];
      skimmer.load(chunk);
      const search = new NeedleSearch(skimmer, needles);
      for (let from = 0; from < whole.length; from += 7) {
        const places = needles.map((needle) => whole.toLowerCase().indexOf(needle.toLowerCase(), from));
        expect(search.nextIn(chunk, from)).toBe(Math.min(whole.length, ...places.filter((at) => at >= 0)));
      }
    }),
    500,
  );
});

test.each([
  ['json\x1b[0m and more', false],
  ['done\x1b[0m\nnew', false],
  ['a\0b \x07', false],
  ['n\x1b[0mext', true],
])('a colour code in %j may hide the marker: %s', (text, hides) => {
  const [skimmer, chunk] = [Skimmer.get(), Buffer.from(JSON.stringify(text))];
  skimmer.load(chunk);
  expect(new NeedleSearch(skimmer, ['next:']).nextIn(chunk, 0) < chunk.length).toBe(hides);
});

test('a needle is found wherever a colour code parts it or an escape spells a character of it', () => {
  const needles = needlesFor(['then:']);
  const code = fc.constantFrom('\x1b[0m', '\x1b[1;32m', '\x1b[K', '\x1b[0m\x1b[2m', '\x1b(B', undefined);
  check(
    fc.property(
      fc.constantFrom(...MARKER_NEEDLES, 'then:'),
      fc.nat(),
      code,
      fc.boolean(),
      (needle, place, colour, isNested) => {
        const at = place % needle.length;
        const hidden = colour
          ? JSON.stringify(`ok\n${needle.slice(0, at)}${colour}${needle.slice(at)}`)
          : `"${needle.slice(0, at)}\\u00${needle.charCodeAt(at).toString(16)}${needle.slice(at + 1)}"`;
        const [skimmer, chunk] = [Skimmer.get(), Buffer.from(isNested ? JSON.stringify(hidden) : hidden)];
        skimmer.load(chunk);
        expect(new NeedleSearch(skimmer, needles).isIn(0, chunk.length)).toBe(true);
      },
    ),
    1000,
  );
});

test.each([1, 2, 3])(
  'a JSON field that may be a marker is found inside %i strings, and the bare word is not',
  (depth) => {
    const isFound = (output) => {
      const chunk = Buffer.from(Array.from({ length: depth }).reduce((text) => JSON.stringify(text), output));
      Skimmer.get().load(chunk);
      return new NeedleSearch(Skimmer.get(), needlesFor([])).isIn(0, chunk.length);
    };
    expect([isFound('{"nextSteps":["reel ship"]}'), isFound('the next step')]).toEqual([true, false]);
  },
);

test.each([
  ['a line', (row) => row.replace('"ok"', '"next: reel dev"')],
  ['a torn row', (row) => row.slice(0, -20)],
])('in a file of several chunks, %s is met in whichever row it stands', async (_, change) => {
  const sizes = [300_000, 900_000, 10, 1_200_000, 500_000, 700_000, 10];
  const steps = [
    ...quiet.map((call) => run(...call)),
    ...sizes.map((size) => run('reel new', 'ok', { fields: { pad: 'x'.repeat(size) } })),
  ];
  const rows = session(steps).map((row) => JSON.stringify(row));
  for (const at of sizes.map((_, nth) => 2 * (quiet.length + nth) + 1)) {
    const { showings, problems } = await analyzeOne(`${rows.with(at, change(rows[at])).join('\n')}\n`);
    expect([...showings, ...problems].map(({ row }) => row)).toEqual([at + 1]);
  }
});

test.each([
  ['a result', run('reel new', 'next: reel dev')],
  ["a hook's output", hookSays('next: reel dev')],
])('a line in %s is met in a row that opens with a space or a BOM', async (_, step) => {
  const others = quiet.map((call) => run(...call));
  for (const [steps, opening] of [
    [[...others, step, ...others], ' '],
    [[step, ...others], '\ufeff'],
  ]) {
    const rows = session(steps).map((row) => JSON.stringify(row));
    const text = rows.map((row) => (row.includes('next:') ? opening : '') + row).join('\n');
    expect((await analyzeOne(text)).showings).toMatchObject([{ text: 'reel dev' }]);
  }
});

test.each([
  ['their type', (row) => ({ ...row, type: 'turn' })],
  ['the type of their blocks', (row) => ({ ...row, message: { content: [{ type: 'deed' }] } })],
  ['their content', (row) => ({ ...row, message: { content: {} } })],
])('the first rows of a file without a line tell when its host has changed %s', async (_, change) => {
  const [first, ...rest] = session(quiet.map((call) => run(...call)));
  const { problems } = await analyzeOne([first, ...rest.map(change)]);
  expect(problems).toMatchObject([{ row: 2, message: expect.stringContaining('23 of its first 24 records') }]);
});

test('the reason of a hook that denied a write is met, although the row that tells of the hook holds no marker', async () => {
  const denied = { calls: [{ ...withId(write('a.md')).calls[0], output: 'next: reel dev', error: true }] };
  const [call, result] = session([denied]);
  const toolUseID = call.message.content[0].id;
  const [hook] = session([attachment({ type: 'hook_blocking_error', hookEvent: 'PreToolUse', toolUseID })]);
  const rows = [call, { ...hook, uuid: 'h', parentUuid: call.uuid }, result];
  expect((await analyzeOne(rows)).showings).toMatchObject([{ source: 'PreToolUse', text: 'reel dev' }]);
});

test('analyses that run at once in one thread do not disturb each other', async () => {
  const cwd = folder();
  const names = ['a', 'b', 'c'];
  for (const name of names) corpus(join(cwd, name), { bytes: 4e6, markedEvery: 2 });
  const report = async (name, plain) => jsonReport(await analyze([name], { cwd, jobs: 1, hints: name === 'b', plain }));
  const together = await Promise.all(names.map((name) => report(name, false)));
  for (const [at, name] of names.entries()) expect(together[at]).toBe(await report(name, true));
});

test('an audit is the same with views of rows as with parsed ones', async () => {
  const audited = (plain) => audit([fixture('')], { plain, jobs: 1 });
  const plain = await audited(true);
  expect(plain.hooks.length).toBeGreaterThan(0);
  expect(await audited(false)).toEqual(plain);
});

test('the number of threads does not change a byte', () => {
  const cwd = folder();
  corpus(join(cwd, 'history'), { bytes: 8e6, markedEvery: 2 });
  const output = (...flags) => cli(['analyze', 'history', fixture('cases'), '--json', ...flags], { cwd }).stdout;
  const plain = output('--jobs', '1', '--plain');
  expect(JSON.parse(plain).totals.showings).toBeGreaterThan(100);
  expect(output('--jobs', '3', '--no-cache')).toBe(plain);
});
