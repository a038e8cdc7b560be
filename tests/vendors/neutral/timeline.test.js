import { expect, test } from 'vitest';
import { analyzeOne } from '../../support/files.js';
import { STORY } from '../../support/formats.js';

test('a timeline of a later version is refused by name', async () => {
  await expect(analyzeOne([{ type: 'timeline', version: 2, host: 'x' }])).rejects.toThrow(
    /a\.jsonl.*version 2.*upgrade/,
  );
});

test('a timeline may have its numbers in quotes', async () => {
  const calls = STORY.flatMap(([command, text], id) => [
    { type: 'call', id, tool: 'shell', command },
    { type: 'result', call: id, text, exit: String(id) },
  ]);
  const usage = { type: 'usage', input: '7', output: '2' };
  const { showings, sessions } = await analyzeOne([{ type: 'timeline', version: '1', host: 'x' }, ...calls, usage]);
  expect([showings[0].succeeded, sessions[0].tokens]).toEqual([false, { input: 7, output: 2 }]);
});
