import { expect, test } from 'vitest';
import { findingsByPeriod, periodOf, periodsOver, suitedPeriod } from '../../analyzer/periods.ts';
import { analyzeFiles } from '../support/files.js';
import { repeated } from '../support/session.js';

const at = (...times) => times.map((time) => ({ time }));

test.each([
  ['2026-03-01T23:59:59Z', 'week', '2026-02-23'],
  ['2026-03-02T00:00:00Z', 'week', '2026-03-02'],
  ['2026-03-02T00:30:00+02:00', 'week', '2026-02-23'],
  ['2027-01-01T12:00:00Z', 'week', '2026-12-28'],
  ['2026-03-31T23:00:00-02:00', 'month', '2026-04'],
  ['yesterday', 'day', 'unknown'],
  [null, 'month', 'unknown'],
])('%s lies in the %s %s', (time, period, name) => {
  expect(periodOf(time, period)).toBe(name);
});

test('a range holds its empty periods, and nothing for what has no time', () => {
  expect(periodsOver(at('2026-03-31', null, '2025-12-31'), 'month')).toEqual([
    '2025-12',
    '2026-01',
    '2026-02',
    '2026-03',
  ]);
  expect(periodsOver(at('2026-03-03', '2026-03-17'), 'week')).toEqual(['2026-03-02', '2026-03-09', '2026-03-16']);
  expect(periodsOver(at(null), 'day')).toEqual([]);
});

test('a wrong clock makes no endless range', () => {
  const days = periodsOver(at('2026-03-01', '9999-12-31'), 'day');
  expect([days.length, days.at(-1)]).toEqual([368, '9999-12-31']);
});

test.each([
  ['2026-01-20', 'day'],
  ['2026-04-16', 'week'],
  ['2027-01-01', 'month'],
  [null, 'day'],
])('from New Year to %s is drawn by %s', (end, period) => {
  expect(suitedPeriod(at('2026-01-01', end))).toBe(period);
});

test('a finding is counted in rows and in sessions', () => {
  const row = (time, session) => ({ time, session });
  const findings = [
    { id: 'a', rows: [row('2026-04-01', 's3'), row('2026-03-01', 's1'), row('2026-03-09', 's1')] },
    { id: 'b', rows: [row('2026-04-02', 's3')] },
  ];
  const once = (id) => ({ id, count: 1, sessions: 1 });
  expect(findingsByPeriod(findings, 'month')).toEqual([
    { name: '2026-03', findings: [{ id: 'a', count: 2, sessions: 1 }] },
    { name: '2026-04', findings: [once('a'), once('b')] },
  ]);
});

test('a breakdown by week or month counts showings, repeats and findings', async () => {
  const on = (day, count) => [`${day}.jsonl`, repeated(count, 'reel strip', { id: day, day })];
  const files = Object.fromEntries([on('2026-03-17', 1), on('2026-03-03', 4), on('2026-03-08', 2)]);
  const { breakdowns, findings } = await analyzeFiles(files, { by: ['week', 'month'] });
  const counts = (groups) => groups.map(({ name, showings, sessions, repeats }) => [name, showings, sessions, repeats]);
  expect(counts(breakdowns.week)).toEqual([
    ['2026-03-02', 6, 2, 4],
    ['2026-03-16', 1, 1, 0],
  ]);
  expect(breakdowns.week.map((week) => week.findings)).toEqual([[{ id: findings[0].id, count: 4, sessions: 1 }], []]);
  expect(counts(breakdowns.month)).toEqual([['2026-03', 7, 3, 4]]);
});
