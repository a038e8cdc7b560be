import { describe, expect, test } from 'vitest';
import { analyzeOne } from '../../support/files.js';
import { fails, run, session } from '../../support/session.js';

const HINT = 'Stale. Run `reel sync` to mend it.';
const README = '# Reel\n\nIt cuts films.\n\n## Use\n\n';
const heard = async (step) => (await analyzeOne(session([step]), { hints: true })).showings.map(({ source }) => source);
const GO_TEST = (inside) => `=== RUN   TestCut\n${inside}\n--- PASS: TestCut (0.01s)\nPASS`;
const FILLER = 'cutting\n'.repeat(6);

describe('the call', () => {
  test.each([
    ["a test's report", run('make all', GO_TEST('next: reel ship'))],
    ['the middle of a test run', run('reel run test:e2e', `${FILLER}${HINT}\n${FILLER}`)],
    ['a captured screen', run('reel capture left', `${HINT}\nnext: reel ship\n$`)],
    ["a model's answer", run('node codex-review.mjs', 'It is sound.\n\nNext steps:\n- Add a test\n- Ship it\n\nDone.')],
  ])('%s is only displayed', async (_, step) => expect(await heard(step)).toEqual([]));

  test.each([
    ['after its tests', run('reel test', `${GO_TEST('x')}\nnext: reel ship`)],
    ['before its tests', run('reel test', `next: reel ship\n${GO_TEST('x')}`)],
    [
      'between two test runs',
      run('go test && reel test && go test', `${GO_TEST('x')}\nnext: reel ship\n${GO_TEST('x')}`),
    ],
    ['as a closing hint', run('reel test', `${FILLER}${HINT}`)],
  ])('what a runner says %s is its own', async (_, step) => expect(await heard(step)).toEqual(['reel test']));

  test('a verb that captures may still end on its own line, or fail with a hint', async () => {
    expect(await heard(run('reel capture', 'took 3 frames\nnext: reel ship'))).toEqual(['reel capture']);
    expect(await heard(fails('reel capture', 1, HINT))).toEqual(['reel capture']);
  });
});

describe('the ask', () => {
  test.each([
    ['a document', run('cat README.md; reel dev; ls', `${README}built\nNext: reel ship\na.txt`)],
    ['a document, as a hint', run('cat README.md; reel dev', `${README}${HINT}`)],
    ['labelled rows', run('cat a.md; reel dev; cat b.yaml', 'a\nFilm: demo\nNext: reel ship\nkind: short')],
    ['a timestamp', run('reel dev', '2026-03-01T10:00:00Z hint: run `reel sync`')],
    ['a quoted name', run('reel dev', `"demo" is out of date. ${HINT}`)],
  ])('a line that names a program of the call is its own beside %s', async (_, step) => {
    expect(await heard(step)).toEqual(['reel dev']);
  });

  test.each([
    ['a code block', run('cat README.md; reel dev', `${README}\`\`\`\nnext: reel ship\n\`\`\`\nbuilt`)],
    ['a heading', run('cat README.md; reel dev', `${README}## Next steps:\n- reel ship\n\nbuilt`)],
    ['the rows of a search', run('grep -rn sync docs; reel dev', `docs/a.md:4:${HINT}\nbuilt`)],
    ['the end of a file that came last', run('reel dev; tail notes.md', `built\n${HINT}`)],
    ['a string of data', run('reel list', `{"id": 4, "body": "${HINT}"}`)],
  ])('but not in %s', async (_, step) => expect(await heard(step)).toEqual([]));
});

test("the row's look decides where the line names another program", async () => {
  expect(await heard(run('clip lint', `  12 │ ${HINT}`))).toEqual([]);
  expect(await heard(run('clip lint', HINT))).toEqual(['clip lint']);
});

describe('what is left out', () => {
  const steps = [
    run('make; echo "next: reel cut"', 'next: reel cut'),
    run('reel test', GO_TEST(`next: reel ship\n${HINT}`)),
  ];

  test('each marker is listed with its row and reason, and no hint is', async () => {
    const { leftOut, showings } = await analyzeOne(session(steps), { hints: true });
    expect([showings, leftOut]).toEqual([
      [],
      [
        { file: 'a.jsonl', row: 2, text: 'reel cut', reason: 'the agent typed it itself' },
        { file: 'a.jsonl', row: 4, text: 'reel ship', reason: "it stands in a test's report" },
      ],
    ]);
  });

  test('it follows the filters, and is the same without the quick scan', async () => {
    const rows = async (options) => (await analyzeOne(session(steps), options)).leftOut.map(({ row }) => row);
    expect([await rows({ sources: ['reel'] }), await rows({}), await rows({ plain: true })]).toEqual([
      [4],
      [2, 4],
      [2, 4],
    ]);
  });
});
