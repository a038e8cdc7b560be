// The ways in which agents really run a program, and in which programs really print a line.
import { expect, test } from 'vitest';
import { readAsks } from '../../../analyzer/lines/asks.ts';
import { analyzeOne, verdicts } from '../../support/files.js';
import { fails, run, session } from '../../support/session.js';

const of = (steps, options) => analyzeOne(session(steps), options);
const texts = ({ showings }) => showings.map(({ text }) => text);
const LINE = 'Next: reel cut a';

test.each([
  ['reel new a', 'reel cut "$FILM"', 'followed'],
  ['reel new a', 'for f in $(ls films); do reel cut $f; done', 'followed'],
  ['reel new a', 'reel cut "old-$FILM"', 'partial'],
  ['reel new a', "reel cut '$FILM'", 'partial'],
  ['reel new a', 'F=b; reel cut $F', 'partial'],
  ['reel new a', 'pnpm -s reel cut a', 'followed'],
  ['reel new a', 'npm run --silent reel -- cut a', 'followed'],
  ['reel new a', 'pnpm -s clip cut a', 'ignored'],
  ['node bin/reel.js new a', 'node bin/reel.js cut a', 'followed'],
  ['npx @acme/reel-cli new a', 'npx @acme/reel-cli cut a', 'followed'],
  ['node bin/reel.js new a', 'node other.js cut a', 'ignored'],
  ['reel new a', 'clip cut a', 'ignored'],
])('where `%s` asks for `reel cut a`, `%s` is %s', async (printer, command, verdict) => {
  expect(verdicts(await of([run(printer, LINE), run(command)]))).toEqual([verdict]);
});

test.each([
  ['reel film shelve a', 'reel film show a', 'ignored'],
  ['reel film shelve a', 'reel film shelve b', 'partial'],
  ['reel cut FILM_ID --title TITLE', 'reel cut a --title b', 'followed'],
  ['reel cut HEAD', 'reel cut a', 'partial'],
  ['(1) reel cut a (2) reel ship', 'reel cut a', 'followed'],
  ['edit a.md', "python3 - <<'E'\nopen('a.md', 'w').write('x')\nE", 'followed'],
  ['edit a.md', `node -e "fs.writeFileSync('a.md', 'x')"`, 'followed'],
  ['edit a.md', `python3 -c "print(open('a.md').read())"; make`, 'ignored'],
  ['edit a.md', `python3 -c "open('b.md', 'w')"; make`, 'ignored'],
])('after "next: %s", `%s` is %s', async (line, command, verdict) => {
  expect(verdicts(await of([run('reel board', `next: ${line}`), run(command)]))).toEqual([verdict]);
});

test.each([
  ['a title that the agent echoed', 'echo "== reel cut a"; reel new a', `== reel cut a\n${LINE}`],
  ['a search for the marker', 'reel new a | grep "Next:"; reel cut a', LINE],
  ['labelled rows', 'reel show a', `Film a\n  State: new\n  ${LINE}`],
  ['a sentence before it', 'reel new a', `Saved a. ${LINE}`],
  ["a log's level", 'reel new a', `12:00 INFO  ${LINE}`],
  ['a bracket', 'reel new a', 'Saved a (next: reel cut a).'],
  ['a field of the same name', 'reel new a --json', '{"page":{"next":"b"},"nextSteps":["reel cut a"]}'],
  ["a package's script", 'pnpm reel new a --json', '{"next":"reel cut a"}'],
  ['tests that follow', 'reel new a && npm test', `${LINE}\n  ✓ cuts\n\n  1 passing (4ms)`],
  ["the runner's tests above", 'npm test', `  ✓ cuts\n\n  1 passing (4ms)\n${LINE}`],
  ["the runner's tests below", 'npm test', `${LINE}\n RUN  v4.0.0\n Tests  1 passed`],
])('%s takes nothing from a marker, however the file is read', async (_, command, output) => {
  for (const options of [{}, { plain: true }])
    expect(texts(await of([run(command, output)], options))).toEqual(['reel cut a']);
});

test.each([
  ['mocha', 'npm test', `  cli\n${LINE}\n    ✓ cuts\n\n  1 passing (4ms)`],
  ['jest', 'npx jest', `  console.log\n    ${LINE}\n\nPASS a.test.js\nTests: 1 passed`],
  ['pytest', 'pytest -q', `--- Captured stdout call ---\n${LINE}\n1 failed in 0.1s`],
  ["the agent's own list", 'reel new a; printf "Next steps:\\n1. reel cut a"', 'Next steps:\n1. reel cut a'],
  ['YAML', 'reel show a', 'film:\n  state: new\n  next: reel cut a'],
])('a marker in the output of %s is left out, and listed', async (_, command, output) => {
  const analysis = await of([run(command, output)]);
  expect([texts(analysis), analysis.leftOut.length]).toEqual([[], 1]);
});

test.each(['Saved a. Next: think it over', 'Saved a. Next: clip cut a', `log("Saved a. ${LINE}");`])(
  'inside the row `%s` there is no marker',
  async (row) => expect(texts(await of([run('reel new a', row)]))).toEqual([]),
);

test.each([
  ['a title', (name) => run(`reel new "${name} film"`, `next: think about "${name} film"`), 1],
  ['a name made from a title', (name) => run(`reel new "${name} Film"`, `next: reel open ${name}-film`), 1],
  ['a name that the program reported', (name) => run('reel new', `Made ${name}.\nnext: reel open ${name}`), 1],
  ['a word that nothing shows to be a name', (name) => run('reel new', `next: reel open ${name}`), 2],
  ['a subcommand', (name) => run('reel new', `No ${name} yet.\nnext: reel film ${name}`), 2],
])('texts that differ in %s', async (_, step, count) => {
  expect((await of([step('sound'), step('light')])).lines).toHaveLength(count);
});

test.each([
  ["error: missing required argument 'name'", undefined],
  ["error: unknown command 'cut'", 'rejected'],
])('where a call ran two verbs, "%s" blames the line: %s', async (complaint, reason) => {
  const { lines } = await of([run('reel new a', LINE), fails('reel cut a; reel ship', 1, complaint)]);
  expect(lines[0].unsatisfiable?.reason).toBe(reason);
});

test.each([
  [run('git add . && git commit -m a', 'next: reel init'), undefined],
  [run('git commit -m a | tail', 'next: reel init'), '--no-verify'],
])('a check that passed was not bypassed: %#', async (step, switched) => {
  const { showings } = await of([step, run('git commit --no-verify -m b')]);
  expect(showings[0].bypassed?.with).toBe(switched);
});

test.each([
  ['use headers ## ADDED/MODIFIED Requirements', []],
  ['use reel board films/a.md', ['reel board films/a.md']],
])('"%s" asks for %j', (text, asked) => expect(readAsks(text).map((ask) => ask.text)).toEqual(asked));
