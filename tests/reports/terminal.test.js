import { expect, test } from 'vitest';
import { duration } from '../../reports/model/finding.ts';
import { terminalReport } from '../../reports/terminal/report.ts';
import { Screen } from '../../reports/terminal/screen.ts';
import { analyzeFiles, analyzeOne } from '../support/files.js';
import { repeated, run, session, sessions } from '../support/session.js';

const flat = (analysis, options) => terminalReport(analysis, options).replace(/\s+/g, ' ');

test('it opens on five findings, and says how to see the rest', async () => {
  const verbs = ['dev', 'mix', 'cut', 'tint', 'fade', 'pack', 'ship'];
  const analysis = await analyzeOne(
    session(verbs.flatMap((verb) => Array(4).fill(run(`reel ${verb}`, `next: reel show ${verb}`)))),
  );
  const numbered = (options) => terminalReport(analysis, options).match(/^\d\. /gm).length;
  expect([numbered(), numbered({ all: true })]).toEqual([5, 7]);
  expect(flat(analysis)).toContain(`${analysis.findings[4].id} 1 session; last seen 2026-03-01`);
  expect(flat(analysis)).toContain('And 2 more findings: add --all.');
});

test('thirty showing numbers fold into five rows that add up', async () => {
  expect(flat(await analyzeOne(repeated(30)))).toContain(
    'showing followed 1st 0 of 1 (0%) 2nd 0 of 1 (0%) 3rd 0 of 1 (0%) 4th to 10th 0 of 7 (0%) later 0 of 19 (0%)',
  );
});

test('it says where the agent was ahead, and shows a line by its template', async () => {
  const step = (name) => run(`reel new ${name} && reel dev --film ${name}`, `next: reel dev --film ${name}`);
  const report = flat(await analyzeOne(session([step('dawn'), step('dusk')])));
  expect(report).toContain('The agent was ahead of the line in 2 of 2 showings');
  expect(report).toMatch(/2 2 ahead reel.*: reel dev --film <name>/);
  expect(flat(await analyzeOne(repeated(2)))).not.toContain('ahead');
});

test('it states its filters, and has nothing to fix only without them', async () => {
  const files = sessions(12, () => true);
  expect(flat(await analyzeFiles(files))).toContain('Nothing to fix in 12 judged showings in 12 sessions.');
  const filtered = flat(
    await analyzeFiles(files, {
      since: new Date('2026-02-01'),
      until: new Date('2026-04-01T09:30Z'),
      sources: ['reel'],
    }),
  );
  expect(filtered).toContain(
    'Filtered: since 2026-02-01, before 2026-04-01 09:30 UTC, source `reel`. No finding in what the filters keep',
  );
});

test('no wrapped row opens on a marker, which an agent would follow', () => {
  const screen = new Screen({ width: 40 });
  for (let length = 25; length <= 40; length++)
    expect(screen.paragraph(`${'a'.repeat(length - 5)} said next: rm -r work`)).not.toMatch(/^next:/m);
});

test.each([
  [70, '70 ms'],
  [1240, '1.2 s'],
  [45_000, '45 s'],
  [1_645_000, '27 min'],
  [9_000_000, '2.5 h'],
])('%i ms is %s', (milliseconds, text) => expect(duration(milliseconds)).toBe(text));
