// tests/fixtures/stored was written by release 0.1.0, and is never made again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze, compare, htmlReport, markdownReport } from '../dist/index.js';
import { BEFORE, cli, fixture, folder, ROOT } from './support/files.js';
import { surfaceOf } from './support/surface.js';

const stored = (name) => fixture(`stored/${name}`);
const json = (...args) => JSON.parse(cli([...args, '--json']).stdout);

test('every released export, command, flag, config key and JSON field is still there', async () => {
  const released = JSON.parse(readFileSync(stored('surface.json'), 'utf8'));
  const today = await surfaceOf(join(ROOT, 'dist'), join(ROOT, 'transcripts'), folder());
  const lost = Object.entries(released).flatMap(([kind, names]) => names.filter((name) => !today[kind].includes(name)));
  expect(lost).toEqual([]);
});

test('a released timeline gives the lines, ids and verdicts of the transcript that it was made from', () => {
  const brief = ({ showings }) => showings.map(({ line, text, verdict }) => [line, text, verdict]);
  const analysis = json('analyze', stored('timeline-1.jsonl'));
  expect(analysis.problems).toEqual([]);
  expect(brief(analysis)).toEqual(brief(json('analyze', BEFORE)));
  expect(analysis.lines.map(({ id }) => id)).toContain('1fd8dc6a');
});

test('a comparison without the fields that came later is still drawn', async () => {
  const [before, after] = await Promise.all(
    ['before', 'after'].map((side) => analyze([join(ROOT, 'transcripts', `review-${side}`)])),
  );
  const { mix: _, ...comparison } = compare(before, after);
  for (const report of [markdownReport, htmlReport])
    expect(report(after, { compared: { before, comparison } })).toContain('Before and after');
});
