import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeOne, brief, jsonl } from '../../support/files.js';
import { atif, atifStep, pi, STORY } from '../../support/formats.js';

const FOLLOWED = ['reel new | reel dev a/p.html | followed'];
const read = async (text) => {
  const analysis = await analyzeOne(text);
  return [brief(analysis), analysis.problems.map(({ row }) => row)];
};

test('a valid document is read whole, wherever its rows break', async () => {
  const tokens = JSON.stringify(atif(STORY.map(atifStep))).match(/"(?:[^"\\]|\\.)*"|[\w.]+|./g);
  const gap = fc.oneof({ weight: 12, arbitrary: fc.constant('') }, fc.constantFrom('\n', '\r\n', '\n  ', '\n\n\t'));
  const gaps = fc.array(gap, { minLength: tokens.length, maxLength: tokens.length });
  await fc.assert(
    fc.asyncProperty(gaps, async (between) => {
      expect(await read(tokens.map((token, at) => token + between[at]).join(''))).toEqual([FOLLOWED, []]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('so is one with a step on each row, whose first is long', async () => {
  const steps = [{ source: 'user', message: 'x'.repeat(1_500_000) }, ...STORY.map(atifStep)];
  const text = JSON.stringify(atif(steps)).replaceAll(/\},\{(?="(?:source|step_id)")/g, '},\n{');
  expect(text.split('\n')).toHaveLength(3);
  expect(await read(text)).toEqual([FOLLOWED, []]);
});

test.each(['{"a":[', '{"a":', '{"a":[{"b":1},', '{"a":"one, two,'])(
  'the torn first row %s opens no document',
  async (torn) => expect(await read(`${torn}\n${jsonl(pi(STORY))}`)).toEqual([FOLLOWED, [1]]),
);
