import { expect, test } from 'vitest';
import { compare } from '../../analyzer/compare/compare.ts';
import { analyzeFiles, cli, folder } from '../support/files.js';
import { repeated, run, session, sessions } from '../support/session.js';
import { seeded } from '../support/simulation.js';

let groups = 0;

/** `of` sessions with ids of their own, of which `count` follow the line. */
function group(count, of, { line = 'reel strip', ...options } = {}) {
  const name = `g${++groups}-`;
  const one = (at) => [run('reel dev', `next: ${line}`), run(at < count ? line : 'make')];
  const cwdOf = (at) => options.cwd?.replace('*', name + at);
  return Object.fromEntries(
    Array.from({ length: of }, (_, at) => [
      `${name}${at}.jsonl`,
      session(one(at), { ...options, cwd: cwdOf(at), id: name + at }),
    ]),
  );
}

const compared = async (before, after, options) =>
  compare(await analyzeFiles(before), await analyzeFiles(after), options);

const KINDS = [
  ['project', { cwd: '/w/shop' }, { cwd: '/w/blog' }],
  ['model', { model: 'small' }, { model: 'large' }],
  ['line', { line: 'reel strip' }, { line: 'reel ship' }],
];

test.each(KINDS)('a change of %s alone is named, and is no conclusion', async (kind, hard, easy) => {
  const { verdict, mix, overall, reasons } = await compared(group(2, 20, hard), group(18, 20, easy));
  expect([verdict, overall.difference, overall.alike]).toEqual(['not enough evidence', 0.8, null]);
  expect(mix.map((shift) => [shift.kind, shift.before, shift.after])).toEqual([
    [kind, 1, 0],
    [kind, 0, 1],
  ]);
  expect(reasons.join(' ')).toContain(`The mix of ${kind}s changed`);
});

test.each(KINDS)('more of the easier %s is no gain, and hides no loss', async (_, hard, easy) => {
  const before = { ...group(4, 40, hard), ...group(9, 10, easy) };
  const same = await compared(before, { ...group(1, 10, hard), ...group(36, 40, easy) });
  expect([same.verdict, same.overall.alike.difference]).toEqual(['not enough evidence', 0]);
  expect(same.overall.interval.low).toBeGreaterThan(0);

  const high = { ...group(20, 40, hard), ...group(20, 20, easy) };
  const lower = await compared(high, { ...group(0, 15, hard), ...group(72, 90, easy) });
  expect([lower.verdict, lower.overall.difference > 0]).toEqual(['worse', true]);
});

test.each([
  ['worktrees', '/w/shop', '/w/shop/.claude/worktrees/fix'],
  ['machines', '/home/ana/shop', '/Users/bo/code/shop'],
  ['the folders that a harness makes for each run', '/runs/*', '/runs/*'],
])('one project stays one across %s', async (_, before, after) => {
  expect(await compared(group(2, 20, { cwd: before }), group(18, 20, { cwd: after }))).toMatchObject({
    verdict: 'better',
    mix: [],
  });
});

test('a reworded line is set against its earlier wording', async () => {
  const { verdict, mix } = await compared(group(2, 20), group(18, 20, { line: 'reel strip --cuts' }));
  expect([verdict, mix]).toEqual(['better', []]);
});

test('a repeat counts only where the other side met its source, in the same project', async () => {
  const movesOn = (cwd) => ({
    'a.jsonl': session(
      [1, 2, 3, 4].map((at) => run('reel dev', `next: reel strip ${at}`)),
      { cwd },
    ),
  });
  const repeats = { 'a.jsonl': repeated(6, 'reel strip 1', { cwd: '/w/shop' }) };
  const otherTool = { 'b.jsonl': session(Array(6).fill(run('mill grind', 'next: mill sift')), { id: 'b' }) };
  expect((await compared(repeats, movesOn('/w/shop'))).verdict).toBe('better');
  expect((await compared(repeats, movesOn('/w/blog'))).verdict).toBe('not enough evidence');
  expect(await compared(movesOn('/p'), { ...movesOn('/p'), ...otherTool })).toMatchObject({
    verdict: 'not enough evidence',
    reasons: expect.arrayContaining([expect.stringContaining('Only the after side has `mill grind`')]),
  });
});

test('--split-at names a change of projects, and --across compares all the same', () => {
  const cwd = folder({
    ...sessions(9, () => false, { cwd: '/w/shop' }),
    ...sessions(9, () => true, { cwd: '/w/blog', day: '2026-03-05' }),
  });
  const split = (...flags) => cli(['compare', '.', '--split-at', '2026-03-03', ...flags], { cwd }).flat;
  expect(split()).toMatch(/shop project 100% -> 0%.*--across project\. Conclusion: not enough evidence/);
  expect(split('--across', 'project')).toContain('Conclusion: better');
});

test('where only the mix changes at random, a conclusion comes in no more than 5% of comparisons', async () => {
  const random = seeded(11);
  const template = await analyzeFiles(group(1, 1));
  const side = (rates) => {
    const sizes = rates.map(() => 1 + Math.floor(20 * random() ** 2));
    const all = rates.flatMap((rate, project) => Array(sizes[project]).fill({ rate, project: `/w/p${project}` }));
    const showings = all.flatMap(({ rate }, at) =>
      // The showings of one session go the same way.
      Array(1 + Math.floor(5 * random())).fill({
        ...template.showings[0],
        session: `s${at}`,
        verdict: random() < rate ? 'followed' : 'ignored',
      }),
    );
    return { ...template, showings, sessions: all.map(({ project }, at) => ({ id: `s${at}`, project })) };
  };
  const results = Array.from({ length: 500 }, () => {
    const rates = [0.1, 0.4, 0.6, 0.9];
    return compare(side(rates), side(rates));
  });
  const share = (test) => results.filter(test).length / results.length;
  expect(share(({ verdict }) => verdict !== 'not enough evidence')).toBeLessThanOrEqual(0.05);
  expect(share(({ overall: { interval } }) => interval?.low > 0 || interval?.high < 0)).toBeGreaterThan(0.1);
});
