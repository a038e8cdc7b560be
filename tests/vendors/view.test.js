import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Skimmer } from '../../analyzer/fast/scan/skimmer.ts';
import { parseJson } from '../../lib/files/json.ts';
import { View } from '../../vendors/view.ts';

const check = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });
const NAMES = ['a', 'b', 'id', 'type', 'text', 'sixteen_letters_', 'sixteen_letters_a', 'sixteen_letters_b'];

function viewOfRow(bytes) {
  const skimmer = Skimmer.get();
  skimmer.load(Buffer.concat([bytes, Buffer.from('\n')]));
  return skimmer.viewRow(0) === bytes.length ? skimmer.row : undefined;
}

/** What a view gives when it is asked for each field that `like` has. A name that no reader would spell is not asked for. */
function askedOf(value, like) {
  if (Array.isArray(value)) return value.map((item, at) => askedOf(item, like[at]));
  if (!(value instanceof View)) return value;
  expect(value.whole()).toEqual(like);
  for (const name of NAMES) expect(value.has(name)).toBe(Object.hasOwn(like, name));
  const asked = ([name, inner]) => [name, NAMES.includes(name) ? askedOf(value.get(name), inner) : inner];
  return Object.fromEntries(Object.entries(like).map(asked));
}

test('a view of a row gives what Node parses, whatever its bytes', () => {
  const name = fc.constantFrom(...NAMES);
  const scalar = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ maxLength: 150, size: 'max' }),
    fc.double(),
    fc.nat(),
    name,
  );
  const value = fc.oneof(fc.jsonValue(), scalar, fc.array(fc.dictionary(name, scalar), { maxLength: 3 }));
  const texts = [
    '',
    '',
    '"',
    ',',
    ':',
    '}',
    ']',
    '\\',
    '\\u12',
    '0',
    '-',
    '.',
    'e',
    ' ',
    '\t',
    '\x01',
    'tru',
    'é',
    '\\é',
  ];
  const junk = fc.oneof(
    fc.constantFrom(...texts).map((text) => Buffer.from(text)),
    fc
      .array(fc.constantFrom(0x80, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xa0, 0xf0, 0xf4, 0x90, 0xff), { maxLength: 4 })
      .map((bytes) => Buffer.from(bytes)),
  );
  check(
    fc.property(fc.dictionary(name, value), fc.nat(), fc.nat(2), junk, (object, at, cut, inserted) => {
      const whole = Buffer.from(JSON.stringify(object));
      const from = 1 + (at % whole.length);
      const bytes = Buffer.concat([whole.subarray(0, from), inserted, whole.subarray(from + cut)]);
      const parsed = parseJson(bytes.toString());
      const view = viewOfRow(bytes);
      if (view) expect(askedOf(view, parsed)).toEqual(parsed);
      else expect(parsed === undefined || /\\(?:[^"\\]|\\.|")*"\s*:/.test(bytes.toString())).toBe(true);
    }),
    5000,
  );
});

test.each([
  ['the last of two fields with one name', '{"a":1,"a":"x"}'],
  ['every escape', '{"a":"\\"\\\\\\/\\b\\f\\n\\r\\t\\u00E9\\ud83d\\ude00\\udc00"}'],
  ['numbers that are no small counts', '{"a":[99999999,100000000,-1,-0,1.5,1e3,12345678901234567890]}'],
  ['a string that opens like the one before it', '{"a":"same","b":"same\\"","id":"sam"}'],
  ['spaces', '{ "a" : [ 1 , { "b" : null } , [ ] ] , "b" : { } } \r'],
])('a view gives %s', (_, row) => {
  expect(askedOf(viewOfRow(Buffer.from(row)), JSON.parse(row))).toEqual(JSON.parse(row));
});

test.each([
  ['a key with an escape', '{"typ\\u0065":"user"}'],
  ['deep nesting', `{"a":${'['.repeat(300)}${']'.repeat(300)}}`],
  ['more values than an outline holds', `{"a":[${'0,'.repeat(60_000)}0]}`],
])('a row with %s is left to the full parser', (_, row) => expect(viewOfRow(Buffer.from(row))).toBeUndefined());
