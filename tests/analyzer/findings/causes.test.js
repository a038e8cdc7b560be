import { describe, expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { findingsOf } from '../../../analyzer/findings/findings.ts';
import { analyzeFiles, analyzeOne, BEFORE } from '../../support/files.js';
import { attachment, fails, prompt, repeated, run, session } from '../../support/session.js';

const many = (count, stepsOf, prefix = 's') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${prefix}${at}.jsonl`, session(stepsOf(at), { id: `${prefix}${at}` })]),
  );
const withHints = (files) => analyzeFiles(files, { hints: true, tools: { reel: [], desk: [] } });
const kinds = ({ findings }) => findings.map(({ kind, cause }) => `${kind}: ${cause}`);
const counted = ({ showings }, finding) => finding.showings.map((at) => showings[at]);
const WORDS = ['cut', 'strip', 'mix', 'grade', 'ship'];

describe('one cause is one finding', () => {
  test('a hook that loses many lines makes one, and another hook of that event makes its own', async () => {
    const lost = (command, word) =>
      attachment({ type: 'hook_success', hookEvent: 'Stop', command, stdout: `next: reel ${word}`, content: '' });
    const analysis = await analyzeFiles({
      ...many(5, (at) => [run('make'), lost('notes.sh', WORDS[at])]),
      'other.jsonl': session([run('make'), lost('lint.sh', 'lint')]),
    });
    expect(kinds(analysis)).toEqual(['undelivered: notes.sh', 'undelivered: lint.sh']);
    expect(analysis.findings[0]).toMatchObject({
      message: 'The `Stop` hook `notes.sh` printed 5 lines that the model never got, in 5 of 5 showings.',
      sessions: 5,
    });
    expect(analysis.findings[0].lines).toHaveLength(5);
  });

  test('a refused command that two verbs print makes one', async () => {
    const refused = fails('reel cut --x', 2, "error: unknown option '--x'");
    const analysis = await analyzeFiles(many(2, (at) => [run(`reel ${WORDS[at + 1]}`, 'next: reel cut --x'), refused]));
    expect(analysis.findings).toMatchObject([
      { kind: 'rejected', cause: 'reel', sessions: 2, calls: [{ row: 3 }, { row: 3 }] },
    ]);
  });

  test('a line that repeats is not also blamed for being ignored', async () => {
    expect(kinds(await analyzeOne(repeated(8)))).toEqual(['repeat: reel dev']);
  });
});

describe('a finding leads to the showings that it counts', () => {
  test('"13 of 13" to those 13, and not to the same line in a session where it did not repeat', async () => {
    const analysis = await analyzeFiles({ 'a.jsonl': repeated(2), 'b.jsonl': repeated(13, undefined, { id: 'b' }) });
    const [finding] = analysis.findings;
    expect(finding).toMatchObject({ message: expect.stringContaining('13 of 13'), sessions: 1 });
    expect(counted(analysis, finding).map(({ file }) => file)).toEqual(Array(13).fill('b.jsonl'));
  });

  test('long runs in several sessions are summed, with the worst named', async () => {
    const analysis = await analyzeFiles({ 'a.jsonl': repeated(4), 'b.jsonl': repeated(6, undefined, { id: 'b' }) });
    expect(analysis.findings).toMatchObject([
      { message: '`reel dev` kept printing a line, 10 times in 2 sessions: at worst 6 of 6 times, 6 in a row.' },
    ]);
    expect(analysis.findings[0].showings).toHaveLength(10);
  });

  test('"0 of 6" to the six calls, and the showings in whose windows they lie', async () => {
    const analysis = await analyze([BEFORE]);
    const finding = analysis.findings.find(({ kind }) => kind === 'argument-never-carried');
    expect(finding.calls).toHaveLength(6);
    expect(counted(analysis, finding).map(({ verdict }) => verdict)).toEqual(Array(6).fill('partial'));
  });
});

test('what more sessions met comes first, and a refusal before a line that is only ignored', async () => {
  const analysis = await analyzeFiles({
    ...many(3, () => [run('clip new', 'next: clip tag'), run('make')], 'ignored'),
    ...many(3, () => [run('mux new', 'next: mux add --x'), fails('mux add --x', 2, "error: unknown option '--x'")]),
    ...many(20, () => [run('tape new', 'next: tape wind'), run('make')], 'common'),
  });
  expect(kinds(analysis)).toEqual(['unfollowed: tape new', 'rejected: mux new', 'unfollowed: clip new']);
});

describe('thin evidence makes no finding', () => {
  const passedBy = (output) => () => [run('reel dev', output), run('make')];

  test('a hint has to be passed by in five sessions', async () => {
    const hint = passedBy('Run `reel strip` to cut it.');
    expect(kinds(await withHints(many(4, hint)))).toEqual([]);
    expect(kinds(await withHints(many(5, hint)))).toEqual(['unfollowed: reel dev']);
  });

  test.each([
    ['conditional advice', passedBy('If this persists, run `reel doctor`.')],
    ['boilerplate', () => [run('npm install', 'Run `npm audit` for details.'), run('make')]],
  ])('%s is counted, and never blamed', async (_, steps) => {
    const analysis = await withHints(many(12, steps));
    expect([analysis.totals.showings, analysis.findings]).toEqual([12, []]);
  });
});

describe('menus', () => {
  const menu = (id) =>
    `help[3]:\n  Run \`desk close ${id}\` to close it\n  Run \`desk note ${id}\` to add a note\n  Run \`desk links ${id}\` for its links`;
  const visits = (count) =>
    many(count, (at) => [prompt('look'), run(`desk view ${at}`, menu(at)), run(at < 3 ? `desk links ${at}` : 'make')]);

  test('each suggestion is counted across menus', async () => {
    const { items } = await withHints(visits(12));
    expect(items.map(({ source, ask, shown, used }) => [source, ask, shown, used])).toEqual([
      ['desk view', 'desk close', 12, 0],
      ['desk view', 'desk note', 12, 0],
      ['desk view', 'desk links', 12, 3],
    ]);
  });

  test('those that nobody used are one finding, from ten showings on', async () => {
    expect((await withHints(visits(9))).findings).toEqual([]);
    expect((await withHints(visits(12))).findings).toMatchObject([
      {
        kind: 'unused',
        message:
          '`desk view` made 2 suggestions that no agent used, in 12 showings: `desk close` (0 of 12), `desk note` (0 of 12).',
      },
    ]);
  });
});

test('the lines and showings of a report are enough to give its findings', async () => {
  const { findings, items: _, sessions: __, ...rest } = await analyze([BEFORE]);
  const old = { ...rest, lines: rest.lines.map(({ form: _form, conditional: _conditional, ...line }) => line) };
  expect(findingsOf(old)).toMatchObject(findings);
  expect(findingsOf(old)[0]).toMatchObject({
    kind: 'repeat',
    line: { source: 'reel dev' },
    sentence: findings[0].message,
    place: { row: 82 },
  });
});
