// Agents chain commands, choose their own names, and often run a step before they could have read its line.
import { describe, expect, test } from 'vitest';
import { analyzeFiles, analyzeOne, verdicts } from '../../support/files.js';
import { run, session, together } from '../../support/session.js';

const of = (steps, options) => analyzeOne(session(steps), options);
const told = ({ showings }) => showings.map(({ verdict, ahead }) => (ahead ? 'ahead' : verdict));

describe('ahead', () => {
  test.each([
    ['later in the call', [run('reel new a; reel cut a', 'next: reel cut a')]],
    ['in a loop', [run('reel new a; for s in cut mix; do reel $s a; done', 'next: reel mix a')]],
    ['in a later call of the reply', [together(run('reel new a', 'next: reel cut a'), run('reel cut a'))]],
    ['and then again', [run('reel new a; reel cut a', 'next: reel cut a'), run('reel cut a')]],
  ])('an agent that did the ask %s needed no line', async (_, steps) => {
    const analysis = await of([...steps, run('make')]);
    expect([told(analysis), verdicts(analysis), analysis.totals.ahead]).toEqual([['ahead'], ['moot'], 1]);
  });

  test.each([
    [
      'before the line',
      [run('reel cut a; echo ---; reel board; echo ---; ls', '---\nnext: reel cut a\n---'), run('make')],
      'ignored',
    ],
    ['for another name', [run('reel new a && make && clip cut b', 'next: clip cut a'), run('make')], 'ignored'],
    [
      'perhaps before the line, and then again',
      [run('reel list; reel cut; reel board', 'next: reel cut'), run('reel cut')],
      'followed',
    ],
  ])('one that did it %s was not ahead', async (_, steps, verdict) => expect(told(await of(steps))).toEqual([verdict]));
});

test.each([
  ['reel cut a --json', 'reel cut a', 'followed'],
  ['reel cut --json a', 'reel cut a', 'followed'],
  ['reel cut a --format yaml', 'reel cut a', 'followed'],
  ['reel cut --json a', 'reel cut b', 'partial'],
  ['reel cut a --format mp4', 'reel cut a', 'partial'],
  ['reel board --json', 'reel board', 'partial'],
])('after reel board, "next: %s" and `%s` is %s', async (line, command, verdict) => {
  expect(verdicts(await of([run('reel board', `next: ${line}`), run(command)]))).toEqual([verdict]);
});

describe('one line, one id', () => {
  const templates = ({ lines }) => lines.map(({ template }) => template);

  test.each([
    ["a flag's value", (name) => [run('reel board', `next: reel cut --film "${name}"`)], 'reel cut --film "<name>"'],
    [
      'a name that the verb was given',
      (name) => [run(`reel new ${name}`, `next: plan ${name} in a.md`)],
      'plan <name> in <path>',
    ],
    [
      'a name that another verb was given',
      (name) => [run(`reel new ${name}`), run('reel board', `next: reel cut ${name}`)],
      'reel cut <name>',
    ],
  ])('%s is a slot', async (_, stepsOf, template) => {
    expect(templates(await of(['dawn', 'dusk', 'take-2'].flatMap(stepsOf)))).toEqual([template]);
  });

  test('a word that the agent only typed as told is none', async () => {
    const steps = ['sound', 'titles'].flatMap((word) => [
      run('reel board', `next: reel polish ${word}`),
      run(`reel polish ${word}`),
    ]);
    expect(templates(await of(steps))).toEqual(['reel polish sound', 'reel polish titles']);
  });

  test('another session shows that a word is a name, and which verb of a chain prints the line', async () => {
    const { showings, lines } = await analyzeFiles({
      'a.jsonl': session([run('reel new dawn'), run('reel board', 'next: reel cut dawn')], { id: 'a' }),
      'b.jsonl': session([run('reel list; reel board', 'next: reel cut dusk')], { id: 'b' }),
    });
    expect([lines.length, showings.map(({ source }) => source)]).toEqual([1, ['reel board', 'reel board']]);
  });

  test.each([
    ['reel polish titles', 'reel board'],
    ['reel ship', 'reel'],
  ])('where `reel board` is known to ask for `reel polish`, "%s" in a chain is from `%s`', async (line, source) => {
    const { showings } = await of([
      run('reel board', 'next: reel polish sound'),
      run('reel list; reel board', `next: ${line}`),
    ]);
    expect(showings[1].source).toBe(source);
  });

  test('markers of one call that differ in a slot are separate showings', async () => {
    const { showings, lines } = await of([
      run('reel board', 'next: reel cut --film a\nnext: reel cut --film b\nnext: reel cut --film b'),
    ]);
    expect([showings.length, lines.length]).toEqual([2, 1]);
  });

  test('repeats compare the text as it was printed, before a token in it is masked', async () => {
    const longest = async (tokens) =>
      (await of(tokens.map((token) => run('reel list', `next: reel list --page-token ${token}`)))).lines[0].repeat
        .longestRun;
    expect(await longest(['CiAKGjBpNDd2Nmp', 'EhYKFDk4cWxtYnR', 'GgQIAhABqzXw7Rk'])).toBe(1);
    expect(await longest(Array(3).fill('CiAKGjBpNDd2Nmp'))).toBe(3);
  });
});

describe('a JSON field', () => {
  test.each(['next', 'nextSteps', 'next_action'])(
    "%s is a marker where it names the program's own command",
    async (name) => {
      for (const output of [
        `{"ok":true,"${name}":"reel ship"}`,
        JSON.stringify({ [name]: ['Run reel ship now.'] }, null, 2),
      ])
        expect((await of([run('reel cut --json', output), run('reel ship')])).lines).toMatchObject([
          { form: 'marker', compliance: { followed: 1 } },
        ]);
    },
  );

  test.each([
    '{"next": "15.0.1"}',
    '{"next": "https://example.com/?page=2"}',
    '{"next": "npm test"}',
    '{"next": "reel"}',
  ])('%s is none', async (output) => expect((await of([run('reel cut --json', output)])).showings).toEqual([]));
});

test('hints add showings, and never change the verdict on a marker', async () => {
  const steps = [
    run('reel board', 'next: reel ship\nok\nRun `reel sync` to mend it.'),
    run('reel board', 'Run `reel sync` first.'),
    run('reel ship'),
  ];
  const [plain, hinted] = [await of(steps), await of(steps, { hints: true })];
  expect([verdicts(plain), hinted.showings.length]).toEqual([['late'], 3]);
  expect(hinted.showings[0]).toEqual(plain.showings[0]);
});

test.each([
  ['Run `reel login` and finish in your browser.', 'unverifiable'],
  ['Run `reel login` first.', 'ignored'],
])('"%s", passed by, is %s', async (hint, verdict) => {
  expect(verdicts(await of([run('reel ship', hint), run('make')], { hints: true }))).toEqual([verdict]);
});

test('a list is out of reach only where each of its steps is', async () => {
  const reasonOf = async (output) =>
    (await of([run('./setup.sh', output), run('make')])).lines[0].unsatisfiable?.reason;
  expect(await reasonOf('next: restart your shell')).toBe('out-of-reach');
  expect(await reasonOf('Next steps:\n1. Restart your shell\n2. Run reel doctor --all')).toBeUndefined();
});

test('each way in which a tool is run counts as the tool', async () => {
  const steps = [run('npm run dig -- board', 'next: spade ship'), run('node bin/main.js ship')];
  const tools = { spade: ['npm run dig', 'node bin/main.js'] };
  expect((await of(steps, { tools })).showings).toMatchObject([{ source: 'spade board', verdict: 'followed' }]);
  expect((await of(steps)).showings).toMatchObject([{ source: 'npm run dig', verdict: 'ignored' }]);
});
