import { expect, test } from 'vitest';
import { SPELLINGS } from '../../../lib/text/credentials.ts';
import { holdsCredential, mask, maskedStart } from '../../../lib/text/mask.ts';
import { printable } from '../../../lib/text/printable.ts';

const SECRET = 'Zx81kQ0pLm3vB7nT2wYc9rD4';

function expectMasked(example) {
  const text = example.replace('SECRET', SECRET);
  expect(mask(text)).toContain('[masked]');
  expect(mask(text)).not.toContain(SECRET.slice(-8));
  expect(mask(mask(text))).toBe(mask(text));
}

test.each(Object.entries(SPELLINGS))('%s is masked by its own pattern', (_, { pattern, example }) => {
  expect(example.replace('SECRET', SECRET)).toMatch(new RegExp(pattern));
  expectMasked(example);
});

test.each(Object.entries(SPELLINGS))('each way to spell %s holds one of its needles', (_, spelling) => {
  const { pattern, example, needles } = spelling;
  // Each word of the example is tried with each word of the pattern in its place.
  const words = [...new Set(pattern.source.match(/[a-z][a-z\d]*/gi)), 'apikey', 'access-key', 'private_key'];
  const texts = [...example.matchAll(/(?!SECRET)\b[a-z]+|(?<=_)[a-z]+/gi)].flatMap(({ 0: old, index }) =>
    words.map((word) => example.slice(0, index) + word + example.slice(index + old.length)),
  );
  const spelled = [example, ...texts]
    .map((text) => text.replace('SECRET', SECRET))
    .filter((text) => text.match(pattern));
  expect(spelled.filter((text) => !needles.some((needle) => text.toLowerCase().includes(needle)))).toEqual([]);
});

test.each([
  'ghp_SECRET',
  'xoxb-1234-5678-SECRET',
  'API_KEY=SECRET make',
  'AWS_ACCESS_KEY="SECRET"',
  'PGPASSWORD=SECRET psql',
  'RAILS_TOKEN_BASE=SECRET rails s',
  'sshpass -p SECRET ssh host',
  'mysqldump -h db -u root -p"SECRET" app',
  'redis-cli -h db -a SECRET ping',
  'redis://:SECRET@db:6379',
  'az login --service-principal -u app -p SECRET',
  'mongosh -u app -p SECRET',
  'curl -H "X-Api-Key: SECRET" x',
  "curl -H 'PRIVATE-TOKEN: SECRET' x",
  'curl "https://host/v1?key=SECRET&q=1"',
  'npm config set //registry/:_authToken SECRET',
  'kubectl create secret generic db --from-literal=pw=SECRET',
  'openssl rsa -passin pass:SECRET',
  'htpasswd -bc users me SECRET',
  'Server=db;User Id=me;Pwd=SECRET;',
  'AccountName=a;AccountKey=SECRET',
  'vault login SECRET',
  'deploy --key SECRET',
])('the secret in %j is masked', expectMasked);

test("a token that only Secretlint's rules know is masked", () => {
  const token = `shpat_${'0a1b2c3d'.repeat(4)}`;
  expect(mask(`shop sync ${token} --all`)).toBe('shop sync [masked] --all');
  expect(holdsCredential(token)).toBe(true);
});

test.each([
  'login --token <token>',
  'TOKEN=$GH_TOKEN make',
  'git checkout 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b',
  'pip install sk-learn-extra-things',
  'git push -u origin pypi-release-2026-03-01',
  'git switch sk-1234-fix-login-redirect',
  'cd hf_transformers_4_upgrade',
  'echo $npm_config_registry_v2_url',
  'toolu_01A09q90qw90lq917835lq9abc',
  'docker run -u 1000:1000 -p 8080:80 x',
  'mkdir -p out && mysql -u root -p app',
  'SORT_KEY=name FIRST_PASS=1 TOKEN_FILE=/run/token make',
  'docker login -u me -p "$PASSWORD"',
  'gh secret list',
  'token: string',
])('%j holds no secret', (text) => expect(mask(text)).toBe(text));

test('a spelling that an innocent value can have too is masked, and is no proof of a credential', () => {
  expect([mask('CACHE_KEY=build2026a'), holdsCredential('CACHE_KEY=build2026a')]).toEqual([
    'CACHE_KEY=[masked]',
    false,
  ]);
});

test('a cut leaves no half of a credential', () => {
  expect(maskedStart(`use ghp_${SECRET}`, 14)).toBe('use [masked]');
});

test('escape sequences, control characters and direction overrides are removed', () => {
  expect(printable('a\x1b]0;title\x07\x1b[2Jb\x9b1mc\x07\x00\u202ed\ud800\r\ne')).toBe('abcd\ne');
});
