import { expect, test } from 'vitest';
import { analyzeOne, verdicts } from '../../support/files.js';
import { opencode, STORY } from '../../support/formats.js';

test('calls of one OpenCode step are parallel', async () => {
  expect(verdicts(await analyzeOne(JSON.stringify(opencode(STORY))))).toEqual(['moot']);
});
