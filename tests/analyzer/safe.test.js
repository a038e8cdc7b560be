import { expect, test } from 'vitest';
import { safeAround } from '../../analyzer/safe.ts';
import { shared } from '../../reports/share.ts';

const LONG = 'word '.repeat(100);

test('a long call keeps its start and the part at issue', () => {
  const cut = safeAround(`gh issue create --body "${LONG}" --urgent --web`, '--urgent', 300);
  expect(cut).toMatch(/^gh issue create --body "word .{0,40}… --urgent --web$/);
});

test.each([
  ['is in view', 'gh issue'],
  ['is not in it', '--other'],
  ['is unknown', undefined],
])('a call is cut at its end where the part %s', (_, part) => {
  const call = `gh issue create --body "${LONG}"`;
  expect(safeAround(call, part, 300)).toBe(`${call.slice(0, 299)}…`);
});

test('a here-document whose opening lies in the cut is still not shared', () => {
  const cut = safeAround(`echo ${LONG}; cat <<'EOF'\n${LONG} --urgent is private\nEOF`, '--urgent', 300);
  expect([cut.includes('private'), shared({ cut }).cut.includes('private')]).toEqual([true, false]);
});
