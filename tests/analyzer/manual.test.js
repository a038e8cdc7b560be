// The manual's pages on the analyzer, held to what it does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KINDS } from '../../analyzer/findings/kinds.ts';
import { findLines } from '../../analyzer/lines/find.ts';
import { FORMS } from '../../analyzer/lines/forms.ts';
import { ROOT } from '../support/files.js';

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');

test.each(FORMS.slice(1))('its example of the form $name is read as that form', ({ name }) => {
  const [, example] = new RegExp(`^\\| \`${name}\` +\\| \`([^\`]+)\``, 'm').exec(page('lines.md'));
  const output = name === 'heading' ? `${example}\n1. reel dev` : example;
  expect(findLines(output, { hints: true, programs: new Set(['reel']) })).toMatchObject([{ form: name }]);
});

test.each(Object.keys(KINDS))('it explains the finding %s', (kind) => {
  expect(page('findings.md')).toContain(`| \`${kind}\` `);
});
