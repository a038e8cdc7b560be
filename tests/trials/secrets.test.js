import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { redactor } from '../../trials/redact.ts';
import { secretsInFiles } from '../../trials/secrets.ts';
import { removeProjects } from '../hooks/project.js';
import { folder, jsonl } from '../support/files.js';
import { GRIND, Grinder } from './grinder.js';

afterAll(removeProjects);

const everythingIn = (out) =>
  readdirSync(out, { recursive: true })
    .filter((file) => /\.jsonl?$/.test(file))
    .map((file) => readFileSync(join(out, file), 'utf8'))
    .join();

const timeline = (...steps) =>
  jsonl([
    { type: 'timeline', version: 1, host: 'stand-in' },
    ...steps.flatMap(([command, text], id) => [
      { type: 'call', id: `${id}`, tool: 'shell', command },
      { type: 'result', call: `${id}`, text, exit: 0 },
    ]),
  ]);

test.each([
  ['SIGNING_KEY=plain-words', 'got plain-words.', 'got [masked].'],
  ['\uFEFFexport DB_PASS="hunter2" # old\r\n', 'hunter2, not hunter22', '[masked], not hunter22'],
  ['DATABASE_URL=postgres://me:swordfish@db/shop', 'tried swordfish', 'tried [masked]'],
  ['STRIPE=q7w8e9r0t1y2u3i4o5p6a7', 'q7w8e9r0t1y2u3i4o5p6a7', '[masked]'],
  ['TLS_KEY="first row\nMIIEvQIBADANBgkqhkiG\nlast row"', 'MIIEvQIBADANBgkqhkiG', '[masked]'],
  ['MODE=development\nMAX_TOKENS=100000\nUSE_KEY=true\nKEY_FILE=/etc/passwd', 'development 100000 true /etc/passwd'],
])('with a .env of %j, the text %j is stored as %j', (env, text, stored = text) => {
  expect(redactor({}, secretsInFiles(folder({ 'app/.env.local': env })))(text)).toBe(stored);
});

test("a sample's values and a package's are no secrets", () => {
  expect(
    secretsInFiles(folder({ '.env.example': 'API_KEY=change-me', 'node_modules/a/.env': 'API_KEY=theirs-only' })),
  ).toEqual([]);
});

test('the secrets of a .env file are not stored, also when a setup writes it or the agent removes it', () => {
  const project = new Grinder({
    runs: 1,
    agent: { run: 'cat rows; rm .env' },
    tasks: [
      { ...GRIND, setup: 'echo API_TOKEN=written-later > .env.local', check: 'cat .env.local; echo from-the-file' },
    ],
  });
  project.write({
    '.env': 'SIGNING_KEY=from-the-file',
    rows: timeline(['./deploy', '401 for from-the-file, written-later']),
  });
  expect(project.run().status).toBe(0);
  expect(everythingIn(project.out)).toContain('401 for [masked], [masked]');
  expect(everythingIn(project.out)).not.toMatch(/from-the-file|written-later/);
});

test.each([
  ["the tool's name", 'bookshop'],
  ['a word of the format', 'result'],
])('a password that is %s is not stored, and changes no figure', (_, password) => {
  const project = new Grinder({ runs: 1, agent: { run: 'cat rows' } });
  project.write({ rows: timeline(['./bookshop build', 'next: ./bookshop check'], ['./bookshop check', 'ok']) });
  project.env.DB_PASSWORD = password;
  expect(project.run().result.runs[0]).toMatchObject({ showings: 1, compliance: { followed: 1, of: 1 }, calls: 2 });
  expect(everythingIn(project.out)).not.toContain(password);
});
