import { expect, test } from 'vitest';
import { changeBetween, compareAudits } from '../../../analyzer/compare/audits.ts';
import { isClearlyAbove } from '../../../analyzer/compare/chance.ts';
import { seeded } from '../../support/simulation.js';

const met = (sessions, of) => ({ sessions, of });

test.each([
  [3, 3, 0, 3, 'gone'],
  [10, 40, 0, 30, 'gone'],
  [40, 40, 0, 2, 'unknown'],
  [2, 95, 0, 186, 'unknown'],
  [5, 5, 0, 0, 'unknown'],
  [9, 10, 2, 10, 'fewer'],
  [4, 5, 2, 5, 'unknown'],
  [6, 10, 5, 10, 'same'],
  [1, 1, 1, 1, 'unknown'],
  [2, 20, 12, 20, 'more'],
  [0, 8, 5, 8, 'new'],
  [0, 0, 8, 8, 'unknown'],
])('%i of %i, then %i of %i, is %s', (a, b, c, d, change) => {
  expect(changeBetween(met(a, b), met(c, d))).toBe(change);
});

test("the test is Fisher's: 7 of 10 against 2 of 10 has a chance of 3.5%, and 6 against 2 of 8.5%", () => {
  const ofTen = (count) => ({ count, of: 10 });
  expect([7, 6].map((count) => isClearlyAbove(ofTen(count), ofTen(2)))).toEqual([true, false]);
});

test('a finding that did not change is called gone or fewer in no more than 5% of comparisons', () => {
  const random = seeded(5);
  const side = (rate) => {
    const of = 1 + Math.floor(40 * random());
    return met(Array.from({ length: of }, random).filter((draw) => draw < rate).length, of);
  };
  const changes = Array.from({ length: 2000 }, random).map((rate) => changeBetween(side(rate), side(rate)));
  expect(changes.filter((change) => change === 'gone' || change === 'fewer').length).toBeLessThanOrEqual(100);
});

const hookError = (id, subject, sessions) => ({
  id,
  kind: 'hook-error',
  subject,
  among: null,
  rows: Array.from({ length: sessions }, (_, session) => ({ session })),
});
const auditOf = (findings, more) => ({
  totals: { sessions: 10 },
  settings: { sources: [], programs: [] },
  programs: [],
  hooks: [{ event: 'Stop' }],
  findings,
  setAside: [],
  ...more,
});
const changeOf = (before, after) => compareAudits(before, after).findings.find(({ id }) => id === 'a').change;

test.each([
  ['the same hook fails in other words', 'notify', 'notify stop', 'same'],
  ['a hook without a name fails', 'notify', 'Stop', 'unknown'],
  ['it had no name, and a hook with one fails', 'Stop', 'notify', 'unknown'],
  ['another hook fails', 'notify', 'lint', 'gone'],
])("a hook's finding, where later %s", (_, before, after, change) => {
  expect(changeOf(auditOf([hookError('a', before, 9)]), auditOf([hookError('b', after, 9)]))).toBe(change);
});

test('sessions that met it below the bar still count', () => {
  const setAside = [{ ...hookError('a', 'notify', 1), reason: 'one-session' }];
  expect(changeOf(auditOf([hookError('a', 'notify', 9)]), auditOf([], { setAside }))).toBe('fewer');
});

test('audits of different programs are not compared', () => {
  const narrowed = auditOf([], { settings: { sources: [], programs: ['gh'] } });
  expect(() => compareAudits(auditOf([]), narrowed)).toThrow('keep different programs');
});
