import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { fixture, ROOT } from '../support/files.js';

const shapes = Object.entries(JSON.parse(readFileSync(fixture('shapes/expected.json'), 'utf8')));

test('every shape has its answer', () => {
  expect(readdirSync(fixture('shapes')).sort()).toEqual([...shapes.map(([name]) => name), 'expected.json'].sort());
});

test.each(shapes)('%s', async (name, { hints, why, showings, boilerplate, unsatisfiable }) => {
  const analysis = await analyze([fixture(`shapes/${name}`)], { hints });
  const wanted = showings?.map((each) => ({ ...each, verdict: expect.stringMatching(`^(${each.verdict})$`) }));
  expect(analysis.problems).toEqual([]);
  if (wanted) expect(analysis.showings, why).toMatchObject(wanted);
  if (boilerplate) expect(analysis.lines, why).toMatchObject([{ boilerplate }]);
  if (unsatisfiable !== undefined) expect(analysis.lines[0]?.unsatisfiable?.reason ?? null, why).toBe(unsatisfiable);
});

// A verb's status row follows its line, so these runs record who printed each.
test('in the runs of a real model, each of 78 lines goes to its verb, and no key of the displayed config is one', async () => {
  const { showings } = await analyze(['before', 'after'].map((side) => join(ROOT, 'transcripts', side)));
  const recorded = [...new Set(showings.map(({ file }) => file))].flatMap((file) =>
    readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .flatMap((row, index) => {
        const { type, text } = JSON.parse(row);
        const lines = type === 'result' ? [...text.matchAll(/^next: .*\n(?:(\w+) ok \()?/gm)] : [];
        return lines.map(([, verb], nth) => ({
          file,
          row: index + 1,
          ...(verb && { source: `nextline run ${verb}` }),
          ...(nth < lines.length - 1 && { verdict: 'moot' }),
        }));
      }),
  );
  expect(recorded).toHaveLength(78);
  expect(showings).toMatchObject(recorded);
});
