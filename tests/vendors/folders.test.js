import { expect, test } from 'vitest';
import { isInside } from '../../vendors/folders.ts';
import { FORMATS } from '../../vendors/registry.ts';
import { folder } from '../support/files.js';

test.each([
  ['/a/shop/src', '/a/shop', true],
  ['/a/shop-two', '/a/shop', false],
  ['/a/Shop', '/a/shop', false],
  ['/a/caf\u00e9', '/a/cafe\u0301', true],
  ['c:\\users\\dev\\shop\\src', 'C:\\Users\\Dev\\Shop', true],
  ['c:\\users\\dev\\shop-two', 'C:\\Users\\Dev\\Shop', false],
])('%s lies in %s: %s', (path, root, expected) => expect(isInside(path, [root])).toBe(expected));

test('Gemini CLI writes a Windows path in lower case', () => {
  const kept = folder({ '.project_root': 'c:\\users\\dev\\shop' });
  const owns = (root) => FORMATS.gemini.history.owns(kept, root);
  expect(['C:\\Users\\Dev\\Shop', 'C:\\Users\\Dev\\Mill'].map(owns)).toEqual([true, false]);
});

test.each([
  ['-a-shop', '/a/shop', true],
  ['-a-shop-src', '/a/shop', undefined],
  ['work', '/a/shop', undefined],
  ['c--Dev-shop', 'C:\\Dev\\shop', undefined],
  [`-${'a'.repeat(199)}-1x2y`, `/${'a'.repeat(300)}`, undefined],
  ['-a-mill', '/a/shop', false],
  ['D--mill', 'C:\\Dev\\shop', false],
])("whether Claude Code's folder %s is that of %s is %s", (name, root, expected) =>
  expect(FORMATS.claude.history.owns(`/projects/${name}`, root)).toBe(expected),
);
