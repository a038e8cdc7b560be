// The manual's pages on the analyzer, held to what it does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KINDS } from '../../analyzer/findings/kinds.ts';
import { findLines } from '../../analyzer/lines/find.ts';
import { FORMS } from '../../analyzer/lines/forms.ts';
import { cli, ROOT } from '../support/files.js';

const SAMPLE = 'transcripts/review-before';
const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const blocks = (name, language) =>
  [...page(name).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);
const printed = (...args) => cli([...args, SAMPLE], { cwd: ROOT }).stdout;

test('the output that it shows is what the commands print', () => {
  const [findings, figures, explained] = blocks('analyze.md', 'text');
  const report = printed('analyze');
  expect(report).toContain(findings);
  expect(report).toContain(figures);
  expect(printed('explain', '7eff1f48')).toContain(explained);
  const finding = JSON.parse(printed('analyze', '--json')).findings[1];
  expect(JSON.parse(blocks('reports.md', 'json')[0])).toEqual({ ...finding, calls: finding.calls.slice(0, 1) });
});

test.each(FORMS.slice(1))('its example of the form $name is read as that form', ({ name }) => {
  const [, example] = new RegExp(`^\\| \`${name}\` +\\| \`([^\`]+)\``, 'm').exec(page('lines.md'));
  const output = name === 'heading' ? `${example}\n1. reel dev` : example;
  expect(findLines(output, { hints: true, programs: new Set(['reel']) })).toMatchObject([{ form: name }]);
});

test.each(Object.keys(KINDS))('it explains the finding %s, and how to avoid it', (kind) => {
  expect(page('verdicts.md').split('## Findings')[1]).toContain(`| \`${kind}\` `);
  expect(page('your-cli.md')).toContain(`\`${kind}\``);
});
