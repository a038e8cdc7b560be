import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Masker, match } from '../../../trials/rehearse/snapshot/stable.ts';

const stable = (text, again = text, typed = '') =>
  new Masker(typed)
    .stable(...[text, again].map((each) => `  next: reel show ${each}`))
    ?.slice('  next: reel show '.length);

test.each([
  ['2026-03-01T10:20:30.123Z', '[TIME]'],
  ['archive/2026-03-01-dawn/', 'archive/[TIME]-dawn/'],
  ['backup-20260301-102030.tar', 'backup-[TIME].tar'],
  ['since Sun Mar 1 10:20:30 UTC 2026', 'since [TIME]'],
  ['--run 1772360430123', '--run [TIME]'],
  ['(took 1.2s)', '(took [TIME])'],
  ['3f9c2ab', '[ID-1]'],
  ['3f9c2ab..91d0e77 3f9c2ab', '[ID-1]..[ID-2] [ID-1]'],
  ['123e4567-e89b-42d3-a456-426614174000', '[ID-1]'],
])('%j is stored as %j, also where two plays agree', (text, stored) => {
  expect(stable(text)).toBe(stored);
});

test.each(['task-12 --limit 100', 'src/a.ts:12:30', '--timeout 30s', 'v1.2.3', 'defaced --port 3000', '<id>'])(
  '%j is left alone',
  (text) => expect(stable(text)).toBe(text),
);

test('what the scenario typed was not generated', () => {
  expect(stable('2026-03-01 3f9c2ab', undefined, 'reel new 2026-03-01 3f9c2ab')).toBe('2026-03-01 3f9c2ab');
});

test.each([
  ['.notes/hip-forks-allow.md', '.notes/big-cats-sing.md', '.notes/[ID-1].md'],
  ['http://localhost:40123/', 'http://localhost:35001/', 'http://localhost:[ANY]/'],
  ['--all', '--force', undefined],
  ['dawn', 'dawn and dusk', undefined],
])('%j, and then %j, is %j', (text, again, stored) => {
  expect(stable(text, again)).toBe(stored);
});

test.each(['<id>', '{id}', '[ID]', 'undefined', '--help', '', 'a b'])('%j passes for no generated id', (value) => {
  expect(match('reel show [ID-1]', `reel show ${value}`)).toBeUndefined();
});

test('whichever two values were recorded, a third of their kind fits', () => {
  const hex = (length) =>
    fc.string({ unit: fc.constantFrom(...'0123456789abcdef'), minLength: length, maxLength: length });
  const dates = fc.date({ min: new Date('2020'), max: new Date('2033'), noInvalidDate: true });
  const kinds = [
    fc.uuid(),
    fc.ulid(),
    hex(7),
    hex(10),
    hex(40),
    dates.map((date) => date.toISOString()),
    dates.map((date) => `run-${+date}`),
  ];
  for (const kind of kinds) {
    const fits = ([one, other, third]) => match(stable(one, other) ?? '', third) !== undefined;
    fc.assert(fc.property(fc.uniqueArray(kind, { minLength: 3, maxLength: 3 }), fits), { seed: 1, numRuns: 300 });
  }
});
