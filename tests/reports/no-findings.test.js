import { expect, test } from 'vitest';
import { basisOf, noFindings } from '../../reports/no-findings.ts';
import { analyzeFiles } from '../support/files.js';
import { sessions } from '../support/session.js';

const AMPLE = { unit: 'call', count: 40, sessions: 6, filtered: false, setAside: 0, problems: 0 };

test('only ample data, all of it looked at, has nothing to fix', () => {
  expect(noFindings(AMPLE)).toEqual({ isClear: true, text: 'Nothing to fix in 40 calls in 6 sessions.' });
});

test.each([
  [{ count: 0, sessions: 0, filtered: true }, 'No finding, and no call to go by in what the filters keep.'],
  [
    { count: 1, sessions: 1, filtered: true },
    'No finding, but the filters keep too little to tell: 1 call in 1 session.',
  ],
  [{ count: 900, sessions: 2 }, 'No finding, but this is too little to tell: 900 calls in 2 sessions.'],
  [{ count: 6 }, 'No finding, but this is too little to tell: 6 calls in 6 sessions.'],
  [{ filtered: true }, 'No finding in what the filters keep: 40 calls in 6 sessions.'],
  [{ setAside: 2 }, 'No finding in 40 calls in 6 sessions, apart from 2 set aside.'],
  [{ problems: 1 }, 'No finding in what could be read: 40 calls in 6 sessions.'],
])('%j is said, and is not clear', (change, text) => {
  expect(noFindings({ ...AMPLE, ...change })).toEqual({ isClear: false, text });
});

test('an analysis rests on the showings that were judged, and knows its filters', async () => {
  const files = sessions(12, () => true);
  expect(basisOf(await analyzeFiles(files))).toEqual({ ...AMPLE, unit: 'judged showing', count: 12, sessions: 12 });
  expect(basisOf(await analyzeFiles(files, { sources: ['mill'] }))).toMatchObject({ count: 0, filtered: true });
});
