import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { AFTER, BEFORE, brief, cli, fixture, folder } from '../support/files.js';

const cases = readdirSync(fixture('cases')).flatMap((name) =>
  readdirSync(fixture(`cases/${name}`))
    .filter((format) => format !== 'expected.json')
    .map((format) => [name, format, fixture(`cases/${name}/${format}`)]),
);
cases.push(['review-before', 'claude', BEFORE], ['review-after', 'claude', AFTER]);

test.each(cases)('the recording %s of %s gives its expected verdicts and findings', async (name, _, path) => {
  const expected = JSON.parse(readFileSync(fixture(`cases/${name}/expected.json`), 'utf8'));
  const { showings, lines, problems } = await analyze([path]);
  const left = [...showings];
  for (const { text, following, ...wanted } of expected.showings) {
    const [found] = left.splice(
      left.findIndex((showing) => showing.text.includes(text)),
      1,
    );
    expect(found).toMatchObject({ ...wanted, text: expect.stringContaining(text) });
    if (following) expect(found.following).toContain(following);
    expect(readFileSync(found.file, 'utf8').split('\n')[found.row - 1]).toMatch(/next( steps)?:|tool-results/i);
  }
  expect(left).toEqual([]);
  for (const { text, ...wanted } of expected.lines)
    expect(lines.find((line) => line.text.includes(text))).toMatchObject(wanted);
  expect(lines.filter((line) => line.unsatisfiable)).toHaveLength(
    expected.lines.filter((line) => line.unsatisfiable).length,
  );
  expect(problems).toEqual([]);
});

test.each(cases.filter(([name]) => /no-chance|undelivered|rejected|shapes/.test(name)))(
  'the timeline written from %s of %s reads back to the same verdicts',
  async (_, __, path) => {
    const direct = await analyze([path]);
    const written = cli(['timeline', direct.showings[0].file, '--json']).stdout;
    const again = await analyze([join(folder({ 't.jsonl': written }), 't.jsonl')]);
    expect(again.formats).toEqual({ timeline: 1 });
    expect(brief(again)).toEqual(brief(direct));
    expect(again.lines.map(({ repeat, unsatisfiable }) => [repeat, unsatisfiable])).toEqual(
      direct.lines.map(({ repeat, unsatisfiable }) => [repeat, unsatisfiable]),
    );
  },
);

test('all formats can be mixed in one folder', async () => {
  const { formats, totals, skipped } = await analyze([fixture('cases/rejected')]);
  expect(formats).toEqual({
    claude: 1,
    'claude-stream': 1,
    codex: 1,
    'codex-stream': 1,
    gemini: 1,
    'gemini-stream': 1,
  });
  expect(totals.files).toBe(6);
  expect(skipped).toEqual([fixture('cases/rejected/expected.json')]);
});
