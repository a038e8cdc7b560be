import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommandLine } from '../../../lib/shell/parse.ts';
import { shellWord } from '../../../lib/shell/quote.ts';

const commands = (text) =>
  parseCommandLine(text, '/p').commands.map(({ dir, program, args }) =>
    [dir, program, ...args.map((arg) => arg.text)].join(' '),
  );

test.each([
  ['(cd a; x); y', ['/p cd a', '/p/a x', '/p y']],
  ['env -C a timeout -k 1 5 node --import tsx ./x.ts b', ['/p/a x.ts b']],
  ["sh -ec 'a && b' | c", ['/p a', '/p b', '/p c']],
  ['for v in 1 2; do a $v; done', ['/p a 1', '/p a 2']],
  ['a "$(b)" `c`', ['/p b', '/p c', '/p a $(b) `c`']],
  ["cat <<'E'\n$(a)\nE", ['/p cat']],
  ['cat <<E\n$(a)\nE', ['/p a', '/p cat']],
  ['bash <<E\na\nE', ['/p a']],
  ['node -e "a()"', ['/p node -e a()']],
])('%j runs %j', (text, expected) => expect(commands(text)).toEqual(expected));

test.each([
  ['a syntax error', 'a "b'],
  ['deep nesting', `${'$('.repeat(5000)}a${')'.repeat(5000)}`],
  ['loops that multiply', 'for a in 1 2; do '.repeat(2000)],
  ['more here-documents than the limit', 'a <<E '.repeat(2000)],
  ['a function that calls itself', 'f() { f; f; }; f'],
  ['a command past the length limit', 'a '.repeat(500_001)],
])('%s is marked incomplete', (_, text) => expect(parseCommandLine(text).complete).toBe(false));

test('any text is one word to the real shell', () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'a \'"$`\\;*~=\n-é') }), { seed: 1, numRuns: 200 });
  const { stdout } = spawnSync('sh', ['-c', `printf '%s\\0' ${texts.map(shellWord).join(' ')}`], { encoding: 'utf8' });
  expect(stdout.split('\0').slice(0, -1)).toEqual(texts);
});
