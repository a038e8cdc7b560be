import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsWith } from '../../../analyzer/lines/rows.ts';
import { Needles } from '../../../lib/text/needles.ts';

const check = (property) => fc.assert(property, { seed: 7, numRuns: 500 });
const row = fc.record({ needles: fc.array(fc.stringMatching(/^[ab.[ ]{1,4}$/), { minLength: 1, maxLength: 3 }) });
const table = fc.array(row, { minLength: 1, maxLength: 5 });
const text = fc.stringMatching(/^[abAB.[ \n]{0,30}$/);

test('it gives each row of the table that has a needle in the text, also where needles overlap', () => {
  check(
    fc.property(table, text, (rows, whole) => {
      const holding = rows.filter(({ needles }) => needles.some((needle) => whole.toLowerCase().includes(needle)));
      const needles = new Needles(rows);
      expect([needles.rowsFor(whole), needles.areIn(whole)]).toEqual([holding, holding.length > 0]);
    }),
  );
});

test('a needle can be made to open a word', () => {
  const needles = new Needles([{ needles: ['run ', '"next'] }], true);
  expect(['rerun it', 'Run it', 'a"next'].map((each) => needles.areIn(each))).toEqual([false, true, true]);
});

test('the rows with a needle are those that a search of each row finds', () => {
  check(
    fc.property(table, text, (rows, whole) => {
      const needles = new Needles(rows);
      expect(rowsWith(whole, needles.search())).toEqual(whole.split('\n').filter((each) => needles.areIn(each)));
    }),
  );
});
