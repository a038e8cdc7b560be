import { describe, expect, test } from 'vitest';
import { readAsks } from '../../../analyzer/lines/asks.ts';
import { DISPLAYED_ROWS, lookOf } from '../../../analyzer/lines/displayed.ts';
import { compileMarker, findLines } from '../../../analyzer/lines/find.ts';
import { FORMS } from '../../../analyzer/lines/forms.ts';
import { lineId } from '../../../analyzer/lines/identity.ts';
import { RECORD_OPENINGS } from '../../../analyzer/lines/surrounding.ts';
import { OFFERS } from '../../../analyzer/lines/wording.ts';

const texts = (output, options) => findLines(output, options).map(({ text }) => text);
const asks = (text) =>
  readAsks(text, new Set(['reel'])).map(({ kind, text: what, lead }) => `${lead ? '*' : ''}${kind} ${what}`);

test.each(FORMS)('the form $name finds its example, which holds one of its needles', ({ name, example, needles }) => {
  const [output, text] = example;
  expect(findLines(output, { hints: true, programs: new Set(['reel']) })).toMatchObject([{ form: name, text }]);
  expect(needles.filter((needle) => output.toLowerCase().includes(needle))).not.toEqual([]);
  expect(findLines(output)).toHaveLength(name === 'marker' ? 1 : 0);
});

test('a hint is found behind an 8-bit colour code, also in an output that holds the usual kind', () => {
  const output = '\x1b[1mUnknown verb.\n\x9b0mDid you mean "reel strip"?';
  expect(texts(output, { hints: true, programs: new Set(['reel']) })).toEqual(['Did you mean "reel strip"?']);
});

test('a text that was read before is read again where other programs are known', () => {
  const commands = (...programs) =>
    readAsks('check it with zork frobnicate', new Set(programs)).map(({ text }) => text);
  expect([commands(), commands('zork'), commands('other'), commands('zork')]).toEqual([
    [],
    ['zork frobnicate'],
    [],
    ['zork frobnicate'],
  ]);
});

test.each(DISPLAYED_ROWS)(
  'a $name is known by its look, which plain advice does not have',
  ({ name, pattern, example }) => {
    expect(lookOf(example)).toBe(name);
    expect('Stale. Run `make tag` first.').not.toMatch(pattern);
  },
);

test.each(RECORD_OPENINGS)(
  'a hint below the opening of a $name stands in a record, but a plain marker does not',
  (sign) => {
    const below = 'Stale. Run `make tag` first.\nnext: make all';
    const within = (output) => findLines(output, { hints: true }).map((line) => line.within);
    expect(within(below)).toEqual([undefined, undefined]);
    expect(within(`${sign.example}\n${below}`)).toEqual(['record', undefined]);
  },
);

test.each(OFFERS)('a hint is conditional that is $name', ({ pattern, example }) => {
  expect(example).toMatch(pattern);
  expect(findLines(`hint: ${example}`, { hints: true })).toMatchObject([{ conditional: true }]);
});

describe('finding lines', () => {
  test.each([
    'NEXT: npm test',
    '   Next step: npm test',
    'next steps: npm test',
    '\x1b[1mNext\x1b[0m: npm test\x1b[0m',
    '- next: npm test',
    '│ next: npm test   │',
    '👉 next: npm test 🎉',
    '**Next:** npm test',
    '**Next: npm test**',
    '[reel] next: npm test',
    '[12:00:01] reel: next: npm test',
    '==> next: npm test',
    '50%\rnext: npm test\r\n',
    'next: npm \\\n  test',
    'Next:\n\n  $ npm test\nok',
  ])('%j is the line "npm test"', (output) => expect(texts(output)).toEqual(['npm test']));

  test.each([
    'next := f()',
    'next: ^16.2.4',
    'next: 16.2.4',
    'next: () => x',
    '  next: string | null;',
    'next: null,',
    'next: Option<Box<Node>>,',
    'next: head.tail',
    'next: "abc",',
    'next: https://example.com/?page=2',
    'next: Mon 2026-01-05 10:00 UTC',
    'next: [Function: next]',
    'next: new Node(1)',
    'next::run();',
    'next:\n  specifier: ^16\n  version: 16.0.1',
    'the next: thing to do',
    '+next: npm test',
    'next:',
    'a.ts:4:next: npm test',
    '"next": "npm test"',
    'sh: 1: next: not found',
    'env: next: No such file or directory',
    '✓ next: returns the following page (3 ms)',
    '    next: "Node" = None',
    'Next: in 5 minutes',
  ])('%j is no line', (output) => expect(texts(output)).toEqual([]));

  test('a tag may open a line', () => expect(texts('next: (optional) run `reel dev`')).toHaveLength(1));

  test('a list is one showing, with wrapped items joined and the text after it left out', () => {
    const output = 'Next steps:\n  1. Pick a title that\n     fits\n\n  2. Start it:\n     npm run dev\nDone in 2s';
    expect(texts(output)).toEqual(['Pick a title that fits\nStart it:\nnpm run dev']);
  });

  test('a marker of the user may be a word or a symbol', () => {
    expect(texts('THEN: npm test\n→ npm run dev', { markers: ['then', '→'].map(compileMarker) })).toEqual([
      'npm test',
      'npm run dev',
    ]);
  });

  test('a line past the length limit is reported and not counted', () => {
    const told = [];
    expect(texts(`next: npm test ${'a '.repeat(3000)}`, { onLimit: (message) => told.push(message) })).toEqual([]);
    expect(told).toEqual([expect.stringContaining('4000 characters')]);
  });
});

describe('finding hints', () => {
  test.each([
    ['hint: run `reel fix`', ['run `reel fix`']],
    ['Tip: npm run dev -- --open', ['npm run dev -- --open']],
    ['fix: npm install left-pad', ['npm install left-pad']],
    ['The index is old. Run `reel sync` to update it.', ['Run `reel sync` to update it.']],
    ["stale (run 'reel doctor')", ["run 'reel doctor'"]],
    ['To see why, try: gh run view 12', ['gh run view 12'].map((command) => `To see why, try: ${command}`)],
    ['To fix all issues, run:\n  npm audit fix', ['To fix all issues, run: npm audit fix']],
    ['To rebuild a.md, run: reel dev', ['To rebuild a.md, run: reel dev']],
    ['npm notice To update run: npm install -g npm@12', ['To update run: npm install -g npm@12']],
    ['help[2]:\n  Run `tool a b` to x\n  Run `tool c d` to y\nrow: 1', ['Run `tool a b` to x\nRun `tool c d` to y']],
    ['Run `tool a b`.\nRun `tool c d`.', ['Run `tool a b`.\nRun `tool c d`.']],
    [
      '│ Run "pnpm approve-builds" to pick which │\n│ packages may run scripts.  │',
      ['Run "pnpm approve-builds" to pick which packages may run scripts.'],
    ],
    [
      'hint: Fix the conflict, then run\nhint: "git rebase --continue".',
      ['Fix the conflict, then run "git rebase --continue".'],
    ],
    ['Run `reel sync\n--all` first.', ['Run `reel sync --all` first.']],
  ])('%j is a hint only with the option', (output, found) => {
    expect(texts(output)).toEqual([]);
    expect(texts(output, { hints: true })).toEqual(found);
  });

  test.each([
    'hint: be careful',
    'try:\n    make(x)',
    '  run: npm test',
    'help: string | null',
    '[main 1a2b] fix: speed up npm install',
    'We run `x` nightly',
  ])('%j is no hint', (output) => expect(texts(output, { hints: true })).toEqual([]));
});

describe('reading asks', () => {
  test.each([
    [
      'bin/reel strip a.html --cuts and read every strip; for more also bin/reel onion a.html --at <s>',
      ['*run bin/reel strip a.html --cuts', 'run bin/reel onion a.html --at <s>'],
    ],
    ['run `reel dev` or `reel sheet`', ['*run reel dev', '*run reel sheet']],
    ['run `reel a`, `reel b` or `reel c`', ['*run reel a', '*run reel b', '*run reel c']],
    ['edit a.md, b.md, or c.md', ['*write a.md', '*write b.md', '*write c.md']],
    ['reel a, then reel b or reel c', ['*run reel a', 'run reel b', 'run reel c']],
    ['check the cuts with reel strip demo', ['*run reel strip demo']],
    ['reel dev && reel strip', ['*run reel dev', 'run reel strip']],
    ['reel dev (takes a minute)', ['*run reel dev']],
    ['reel new a', ['*run reel new a']],
    ['git add . and commit', ['*run git add .']],
    ['cd app && npm install', ['*run npm install']],
    ['npm run dev   Start the server', ['*run npm run dev']],
    ['Pick a title\nRun `reel frames`\nopen docs/a.md', ['*run reel frames', '*read docs/a.md']],
    ['fill "Board" in films/a/brief.md, one row for each cut', ['*write films/a/brief.md']],
    ['write a.md from b.md', ['*write a.md']],
    ['edit bin/reel, then run `pytest`', ['*write bin/reel', 'run pytest']],
    ['do not run `reel ship`; run reel dev first', ['*run reel dev']],
    ['other sync --all', ['*run other sync --all']],
    ['make sure that the opening earns its length', []],
    ['go to the dashboard and check the git history', []],
    ['Redact the `state` field in `Flow.String()` and/or upgrade Node.js', []],
    ['run the tests', []],
  ])('%j asks for %j', (text, expected) => expect(asks(text)).toEqual(expected));
});

describe('line ids', () => {
  test('lines that differ only in paths, numbers and ids share an id', () => {
    expect(lineId('reel dev', 'bin/reel cut films/a/p.html --at 3 for 9f3ab2')).toBe(
      lineId('reel dev', './bin/reel cut x.html --at 12.5 for 77c0de'),
    );
  });

  test('another source, verb, program or flag is another line', () => {
    const lines = [
      ['a', 'bin/reel cut'],
      ['b', 'bin/reel cut'],
      ['a', 'bin/reel mix'],
      ['a', 'bin/lint cut'],
      ['a', 'bin/reel cut --v2'],
      ['a', 'npm run build:es5'],
      ['a', 'npm run test:e2e'],
    ];
    expect(new Set(lines.map((line) => lineId(...line))).size).toBe(7);
  });
});

test.each(["Use 'mill status' for more.", 'run mill grind --fine'])(
  'no program is looked up for %j, whose shape settles it',
  (text) => {
    const asked = [];
    const kinds = readAsks(text, { has: (name) => asked.push(name) < 0 }).map(({ kind }) => kind);
    expect([kinds, asked]).toEqual([['run'], []]);
  },
);
