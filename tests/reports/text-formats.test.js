import { expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { check } from '../../analyzer/gate/check.ts';
import { csvReport } from '../../reports/csv.ts';
import { junitReport } from '../../reports/gate/junit.ts';
import { htmlReport } from '../../reports/html/page.ts';
import { markdownReport } from '../../reports/markdown.ts';
import { terminalReport } from '../../reports/terminal/report.ts';
import { analyzeOne, BEFORE } from '../support/files.js';
import { repeated, run, session } from '../support/session.js';

test('CSV has one row for each showing, and no cell that a spreadsheet would run', async () => {
  const steps = [run('reel dev', 'Next steps:\n- run `reel a`\n- say "hi", twice'), run('=cmd|calc')];
  const [head, row, ...rest] = csvReport(await analyzeOne(session(steps, { id: '@s', model: '-1+1' }))).split('\n');
  expect(head).toMatch(/^line,source,channel,verdict,text,following,file,row,/);
  expect(row).toContain(`,ignored,"run \`reel a\` | say ""hi"", twice",'=cmd|calc,a.jsonl,2,`);
  expect(row).toContain(",'@s,,'-1+1,");
  expect(rest).toEqual(['']);
});

test('Markdown keeps text from a transcript inside code spans, and a table row whole', async () => {
  const markdown = markdownReport(await analyzeOne(repeated(4, 'reel a `` <img src=x> @all [x](y) a|b \\| c')));
  const outsideCode = markdown.replace(/(`+).+?\1/g, '');
  expect(markdown).toContain('<img src=x> @all');
  expect(outsideCode).not.toMatch(/<img|@all|\[x\]/);
  const cells = markdown
    .split('\n')
    .filter((row) => /^\| id |^\|.*<img/.test(row))
    .map((row) => row.split(/(?<!\\)\|/).length);
  expect(cells).toEqual([8, 8]);
});

test('Markdown fits a pull request comment, however many lines there are', async () => {
  const word = (at) =>
    [...at.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join('');
  const steps = Array.from({ length: 2000 }, (_, at) =>
    run(`reel v${word(at >> 2)}`, `next: reel ${word(at >> 2)} ${'--long '.repeat(200)}`),
  );
  const analysis = await analyzeOne(session(steps), { by: ['source'] });
  expect(analysis.lines).toHaveLength(500);
  expect(markdownReport(analysis, { checked: { gate: check(analysis) } }).length).toBeLessThan(65_536);
});

test('JUnit has a case for each rule and line, with failures and exemptions', async () => {
  const analysis = await analyze([BEFORE]);
  const xml = junitReport(analysis, {
    checked: { gate: check(analysis, { exempt: [{ line: 'judge', why: 'a <person> does it' }] }) },
  });
  expect(xml).toContain('tests="18" failures="3" errors="0" skipped="1"');
  expect([xml.match(/<testcase /g).length, xml.match(/<failure /g).length]).toEqual([18, 3]);
  expect(xml).toContain('--ref &lt;reference.mp4&gt;');
  expect(xml).toContain('a &lt;person&gt; does it');
});

test('the reports of a rehearsal say that no real agent acted', async () => {
  const analysis = await analyzeOne([
    { type: 'timeline', version: 1, host: 'nextline', rehearsal: true },
    { type: 'call', id: '1', tool: 'shell', command: 'reel new' },
    { type: 'result', call: '1', text: 'next: reel dev' },
    { type: 'call', id: '2', tool: 'shell', command: 'reel dev' },
  ]);
  for (const report of [terminalReport, markdownReport, htmlReport])
    expect(report(analysis).replace(/\s+/g, ' ')).toContain('say nothing of real agents');
  expect(csvReport(analysis)).toContain(',true,');
});
