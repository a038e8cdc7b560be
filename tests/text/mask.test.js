import { expect, test } from 'vitest';
import { mask } from '../../text/mask.ts';
import { printable } from '../../text/printable.ts';

const SECRET = 'Zx81kQ0pLm3vB7nT2wYc9rD4';

test.each([
  `ghp_${SECRET}`,
  `sk-ant-api03-${SECRET}`,
  `xoxb-${SECRET}`,
  `eyJhbGciOiJIUzI1.${SECRET}.sig`,
  `https://me:${SECRET}@host/x`,
  `curl -H "Authorization: Bearer ${SECRET}"`,
  `curl -u me:${SECRET} x`,
  `API_KEY=${SECRET} make`,
  `AWS_SECRET_ACCESS_KEY="${SECRET}"`,
  `login --password ${SECRET}`,
  `{"token": "${SECRET}"}`,
  `password: ${SECRET}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END RSA PRIVATE KEY-----`,
])('the secret in %j is masked', (text) => {
  expect(mask(text)).toContain('[masked]');
  expect(mask(text)).not.toContain(SECRET);
  expect(mask(mask(text))).toBe(mask(text));
});

test.each([
  'login --token <token>',
  'TOKEN=$GH_TOKEN make',
  'git checkout 3f2a9c1d4e5b6a7f8091a2b3c4d5e6f708192a3b',
  'pip install sk-learn-extra-things',
  'docker run -u 1000:1000 x',
  'token: string',
])('%j holds no secret', (text) => expect(mask(text)).toBe(text));

test('escape sequences, control characters and direction overrides are removed', () => {
  expect(printable('a\x1b]0;title\x07\x1b[2Jb\x9b1mc\x07\x00\u202ed\ud800\r\ne')).toBe('abcd\ne');
});
