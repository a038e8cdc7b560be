import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onlyShows } from '../../../analyzer/calls/at-a-glance.ts';
import { invocationOf } from '../../../analyzer/calls/invocation.ts';
import { speaks } from '../../../analyzer/calls/nature.ts';
import { parseCommandLine } from '../../../lib/shell/parse.ts';

test.each(["sed -n '1,80p' a.ts", 'cd src && rg -n "a|b" . | head -20', 'git diff --stat 2>&1; ls'])(
  '`%s` only shows',
  (line) => {
    expect(onlyShows(line)).toBe(true);
  },
);

test.each(['cat a; reel dev', 'echo "$(reel dev)"', 'sed -i s/a/b/ a.md', 'cat a > b', 'git status', 'ls & reel dev'])(
  '`%s` takes more than a glance',
  (line) => expect(onlyShows(line)).toBe(false),
);

test('a glance never disagrees with the parser', () => {
  const pieces = [
    'cat',
    'sed',
    'git diff',
    'reel',
    'a.md',
    '-i',
    '-n',
    ';',
    '&&',
    '&',
    '|',
    '\n',
    '"',
    "'",
    '\\',
    '#',
    '>',
    '$(',
    ')',
  ];
  const lines = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((some) => `cat ${some.join(' ')}`);
  fc.assert(
    fc.property(lines.filter(onlyShows), (line) => {
      const parts = parseCommandLine(line).commands.map(invocationOf);
      expect(parts.filter((part) => speaks(part) || part.effect !== 'look')).toEqual([]);
    }),
    { seed: 7, numRuns: 500 },
  );
});
