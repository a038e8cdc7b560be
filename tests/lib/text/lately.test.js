import { expect, test } from 'vitest';
import { lately } from '../../../lib/text/lately.ts';

const boxed = () => lately((text) => ({ text }));

test('a text that comes again gets the same result', () => {
  const box = boxed();
  expect(box('half \ud83d')).toEqual({ text: 'half \ud83d' });
  expect(box('one')).toBe(box('one'));
});

test('a long text is not remembered, and neither is one from long ago', () => {
  const box = boxed();
  const [long, first] = ['x'.repeat(5000), box('first')];
  expect(box(long)).not.toBe(box(long));
  for (let count = 0; count < 10_000; count++) box(String(count));
  expect(box('first')).not.toBe(first);
});
