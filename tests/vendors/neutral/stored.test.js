// These timelines were written by earlier releases, and are never made again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyze } from '../../../analyzer/analyze.ts';
import { eventsAt } from '../../support/events.js';
import { fixture } from '../../support/files.js';

const TYPES = ['timeline', 'prompt', 'call', 'result', 'hook', 'hook-run', 'usage', 'notice'];

test.each([
  ['0.1', 'timeline-1.jsonl'],
  ['0.2', 'timeline-1-release-0.2.jsonl'],
])('a timeline of release %s opens with every event and field', async (_, name) => {
  const path = fixture(`stored/${name}`);
  const rows = readFileSync(path, 'utf8').trimEnd().split('\n');
  // A stored `row` is the place in the original transcript.
  const stored = rows.map((text) => JSON.parse(text)).map(({ row: _row, ...event }) => event);
  expect(await eventsAt(path, TYPES)).toMatchObject(stored);
  const { problems, showings } = await analyze([path]);
  expect(problems).toEqual([]);
  expect(showings.length).toBeGreaterThan(0);
});
