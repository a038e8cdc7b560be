import { expect, test } from 'vitest';
import { printable } from '../../../lib/text/printable.ts';

test('a character is treated alike whether or not the rest of its text needs cleaning', () => {
  const units = Array.from({ length: 0x10000 }, (_, code) => `a${String.fromCharCode(code)} `);
  expect(units.filter((text) => printable(text) !== printable(`\0${text}`))).toEqual([]);
});

test('half a surrogate pair goes, also where a control character stands between two halves', () => {
  expect(['a\ud83d b', '\ud83d\0\ude00', '😀\x1b[0m\r'].map(printable)).toEqual(['a b', '', '😀\n']);
});
