// The files in tests/fixtures/stored were written by earlier releases, and are never made again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  auditCsv,
  auditMarkdown,
  auditPage,
  auditTerminal,
  findingsOf,
  htmlReport,
  markdownReport,
  terminalReport,
} from '../../dist/index.js';
import { AFTER, BEFORE, cli, fixture, folder, ROOT } from '../support/files.js';

const json = (...args) => JSON.parse(cli([...args, '--json']).stdout);
const parsed = (path) => JSON.parse(readFileSync(path, 'utf8'));
const IN_EVERY_FORMAT = ['html', 'md', 'csv', 'json'].flatMap((format) => ['-o', `r.${format}`]);

describe.each([
  ['0.1', fixture('stored/report-1.json')],
  ['0.2', fixture('stored/report-1-release-0.2.json')],
])('a report of %s', (_, saved) => {
  test('compares as its transcripts do, on either side and in every format', () => {
    expect(cli(['compare', saved, AFTER]).stdout).toBe(cli(['compare', BEFORE, AFTER]).stdout);
    const cwd = folder();
    expect(cli(['compare', AFTER, saved, ...IN_EVERY_FORMAT], { cwd }).flat).toContain('Conclusion: worse');
    expect(readFileSync(join(cwd, 'r.csv'), 'utf8').match(/^after,/gm)).toHaveLength(parsed(saved).showings.length);
  });

  test("has today's findings, under today's ids, and explain opens them", () => {
    const { findings } = json('analyze', BEFORE);
    expect(findingsOf(parsed(saved)).map(({ id }) => id)).toEqual(findings.map(({ id }) => id));
    expect(cli(['explain', findings[0].id, saved]).stdout.match(/^ {2}verdict/gm)).toHaveLength(13);
    expect(cli(['explain', '--left-out', saved]).stderr).toContain('does not list the markers that were left out');
  });

  test.each(Object.entries({ terminalReport, markdownReport, htmlReport }))('is drawn by %s', (_, draw) => {
    expect(draw(parsed(saved))).toContain('13 of 13');
  });
});

describe('an audit of 0.2', () => {
  const saved = fixture('stored/audit-1.json');
  const { findings } = parsed(saved);

  test("keeps each finding's sessions in a comparison, and meets today's under the same id", () => {
    const cwd = folder();
    cli(['compare', '--audit', saved, join(ROOT, 'examples/audit'), ...IN_EVERY_FORMAT], { cwd });
    const followed = parsed(join(cwd, 'r.json')).findings;
    for (const { id, sessions } of findings)
      expect(followed.find((each) => each.id === id)).toMatchObject({ before: { sessions }, after: { sessions } });
  });

  test('is no evidence that a finding which it lacks is new', () => {
    const followed = json('compare', '--audit', saved, BEFORE).findings.filter(({ kind }) => kind === 'repeat');
    expect(followed[0]).toMatchObject({ before: { sessions: 0, of: 0 }, change: 'unknown' });
  });

  test.each(findings)('explain shows every row of its $kind', ({ id, rows }) => {
    const places = cli(['explain', id, saved]).stdout.match(/^\S+\.jsonl:\d+$/gm);
    expect(places).toEqual(
      rows.toSorted((a, b) => a.time.localeCompare(b.time)).map(({ file, row }) => `${file}:${row}`),
    );
  });

  test.each(Object.entries({ auditTerminal, auditMarkdown, auditCsv, auditPage }))('is drawn by %s', (_, draw) => {
    const report = draw(parsed(saved));
    for (const { id } of findings) expect(report).toContain(id);
  });
});
