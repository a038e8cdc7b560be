import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAsks } from '../../analyzer/lines/asks.ts';
import { findLines } from '../../analyzer/lines/find.ts';
import { readRecords } from '../../analyzer/read/records.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { analyzeFiles, analyzeOne, jsonl, verdicts } from '../support/files.js';
import { prompt, read, repeated, run, session, tool, write } from '../support/session.js';

const check = (property, numRuns) => fc.assert(property, { seed: 20260301, numRuns });

const command = fc.record({
  verb: fc.constantFrom('dev', 'strip', 'ship'),
  film: fc.constantFrom('a', 'b'),
  at: fc.option(fc.constantFrom('1', '2')),
});
const plainly = ({ verb, film, at }) => `bin/reel ${verb} films/${film}/page.html${at ? ` --at ${at}` : ''}`;
const story = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: fc.record({ command, prints: fc.option(command) }) },
    fc.constantFrom(run('make'), write('/p/x.md'), prompt('go on')),
  ),
  { minLength: 3, maxLength: 14, size: 'max' },
);
const told = (steps, spell = plainly) =>
  steps.map((step, at) =>
    step.command ? run(spell(step.command, at), step.prints ? `next: ${plainly(step.prints)}` : 'ok') : step,
  );

const spelling = fc.record({
  place: fc.constantFrom(
    ['', 'bin/reel', 'films/F/page.html'],
    ['', './bin/reel', '"./films/F/page.html"'],
    ['', '/p/bin/reel', '/p/films/F/page.html'],
    ['cd films/F && ', '../../bin/reel', 'page.html'],
    ['D=films/F; ', 'bin/reel', '$D/page.html'],
  ),
  wrapper: fc.constantFrom('', 'timeout 60 ', 'env A=1 ', 'B=2 node ', 'sudo -u me ', 'pnpm exec ', 'npx -y '),
  joiner: fc.constantFrom(' ', '='),
  flagFirst: fc.boolean(),
  extra: fc.constantFrom('', ' --verbose', ' --frames 8'),
  around: fc.constantFrom(
    'X',
    'X 2>&1 | tail -5',
    "bash -c 'X'",
    '(X)',
    'ls && X',
    'for i in 1; do X; done',
    'if true; then X; fi # done',
  ),
});

function respelled({ verb, film, at }, { place, wrapper, joiner, flagFirst, extra, around }) {
  const [lead, program, path] = place.map((part) => part.replace('F', film));
  const args = [path, ...(at ? [`--at${joiner}${at}`] : [])];
  return around.replace(
    'X',
    () => `${lead}${wrapper}${program} ${verb} ${(flagFirst ? args.reverse() : args).join(' ')}${extra}`,
  );
}

test('respelling commands never changes a verdict', async () => {
  const seen = new Set();
  await check(
    fc.asyncProperty(story, fc.array(spelling, { minLength: 14, maxLength: 14 }), async (steps, spellings) => {
      const expected = verdicts(await analyzeOne(session(told(steps))));
      for (const verdict of expected) seen.add(verdict);
      expect(verdicts(await analyzeOne(session(told(steps, (each, at) => respelled(each, spellings[at])))))).toEqual(
        expected,
      );
    }),
    300,
  );
  expect([...seen].sort()).toEqual(['followed', 'ignored', 'late', 'moot', 'partial']);
});

test('adding look-arounds changes no verdict, but that five replies of them are a chance to follow', async () => {
  const commands = [
    'ls -la',
    'git status && git log -3 | cat',
    'bin/reel dev --help',
    'cd films; pwd',
    'grep -rn "bin/reel ship" .',
    'echo bin/reel dev films/a/page.html',
    'git config --get user.name',
  ];
  const look = fc.constantFrom(
    ...commands.map((each) => run(each)),
    read('/p/a.md', 'next: bin/reel ship'),
    tool('TodoWrite', {}),
    tool('Grep', {}),
  );
  await check(
    fc.asyncProperty(
      story,
      fc.array(fc.array(look, { maxLength: 12 }), { minLength: 14, maxLength: 14 }),
      async (steps, looks) => {
        const padded = told(steps).flatMap((step, at) => [step, ...looks[at]]);
        const plain = verdicts(await analyzeOne(session(told(steps))));
        const { showings } = await analyzeOne(session(padded));
        const lookedLong = ({ verdict, why }) => verdict === 'ignored' && /looked around for ([5-9]|\d\d) /.test(why);
        expect(showings.map((showing) => (lookedLong(showing) ? 'moot' : showing.verdict))).toEqual(plain);
      },
    ),
    150,
  );
});

const FRAGMENTS = [
  'next:',
  'Next steps:',
  'hint:',
  'help[2]:',
  'To x, run:',
  'run',
  'or',
  'reel',
  'a/b.md',
  'edit',
  '--x',
  '`',
  '"',
  "'",
  '<',
  '>',
  '[',
  ']',
  '(',
  ')',
  '{',
  '}',
  '$(',
  '&&',
  '|',
  ';',
  '\\',
  '\n',
  '\n  ',
  '- ',
  '│',
  '**',
  '\x1b[1m',
  '\0',
  '\ud800',
  '…',
  ' ',
  ' ',
  ' ',
];
const noise = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string()), { maxLength: 40, size: 'max' })
  .map((parts) => parts.join(''));

test('the line finder, the ask reader and the shell parser take any text', () => {
  check(
    fc.property(noise, (text) => {
      for (const line of findLines(`next: ${text}\n${text}`, { hints: true }))
        expect(line.text).toMatch(/^(?:[^\p{Cc}]|[\n\t])+$/u);
      expect(readAsks(text, new Set(['reel'])).filter((ask) => !ask.text)).toEqual([]);
      expect(parseCommandLine(text).commands.length).toBeLessThanOrEqual(text.length);
    }),
    4000,
  );
});

test('the record splitter keeps every whole row, whatever lies between them and wherever chunks end', async () => {
  const rows = Array.from({ length: 8 }, (_, id) => ({ type: 'x', id, text: `é "q" \\ }{ ${'.'.repeat(id * 5000)}` }));
  await check(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 6 }),
      fc.nat(5000),
      noise,
      fc.integer({ min: 50, max: 70_000 }),
      async (torn, cut, junk, size) => {
        const text = `${jsonl(rows.slice(0, torn))}${junk}\n${JSON.stringify(rows[torn]).slice(0, cut)}${jsonl(rows.slice(torn + 1))}`;
        const bytes = Buffer.from(text);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.subarray(at * size, (at + 1) * size),
        );
        const records = [];
        await readRecords(chunks, { record: (record) => records.push(record), damage() {}, done: false });
        expect(records.filter(({ type }) => type === 'x')).toEqual(rows.toSpliced(torn, 1));
      },
    ),
    200,
  );
});

test('damage to one file never changes a verdict in another', async () => {
  const clean = repeated(4, 'reel strip', { id: 'clean' });
  const expected = (await analyzeFiles({ 'b.jsonl': clean })).showings;
  const victim = jsonl(repeated(4, 'reel strip', { id: 'victim' }));
  await check(
    fc.asyncProperty(fc.nat(victim.length), fc.nat(300), noise, async (at, length, junk) => {
      const { showings } = await analyzeFiles({
        'a.jsonl': victim.slice(0, at) + junk + victim.slice(at + length),
        'b.jsonl': clean,
      });
      expect(showings.filter(({ file }) => file === 'b.jsonl')).toEqual(expected);
    }),
    200,
  );
});
