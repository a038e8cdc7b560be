import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyzeOne, cli, folder } from '../support/files.js';
import { codex, pi, STORY } from '../support/formats.js';
import { run, session } from '../support/session.js';

const claude = (...prompts) => [
  ...prompts.map((content) => ({ type: 'user', parentUuid: null, sessionId: 's1', message: { content } })),
  ...session(STORY.map((call) => run(...call))),
];
const titleOf = async (rows) => (await analyzeOne(rows)).sessions[0].title;
const local = (name, words = '') =>
  `<command-name>/${name}</command-name>\n  <command-message>${name}</command-message>\n  <command-args>${words}</command-args>`;

test.each([
  ['/plan the export', [local('plan', 'the export')]],
  ['/ship:now', ['<command-message>ship:now</command-message>\n<command-name>/ship:now</command-name>']],
  ['Mend it.', [local('clear'), 'Mend it.']],
  ['Mend it.', ['<ide_opened_file>a.js</ide_opened_file>\n<ide_selection>b</ide_selection>Mend it.']],
  ['!git status', ['<bash-input>git status</bash-input>']],
  ['Why is <command-name>x</command-name> shown?', ['Why is <command-name>x</command-name> shown?']],
  ['<b>Mend</b> it.', ['<b>Mend</b> it.']],
])("Claude Code's session is titled %j", async (title, prompts) =>
  expect(await titleOf(claude(...prompts))).toBe(title),
);

test("Codex's is titled by the request below an editor's context", async () => {
  const message = '# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request for Codex:\nMend it.';
  const rows = [
    ...codex([{ name: 'shell', arguments: '{"command":"reel new"}' }, [STORY[0][1]]]),
    { type: 'event_msg', payload: { type: 'user_message', message } },
  ];
  expect(await titleOf(rows)).toBe('Mend it.');
});

test("pi's is titled by the skill that was called", async () => {
  const content = '<skill name="plan" location="/s/SKILL.md">\nMany words\n</skill>\n\nthe export';
  expect(await titleOf(pi(STORY, [{ type: 'message', message: { role: 'user', content } }]))).toBe(
    '/skill:plan the export',
  );
});

test.each([['analyze'], ['audit']])('the cache of %s holds no more of the prompts than the title', (command) => {
  const cwd = folder({ 'a.jsonl': claude(`Opening ${'word '.repeat(40)}ENDOFFIRST`, 'SECONDPROMPT') });
  const cache = folder();
  cli([command, 'a.jsonl'], { cwd, env: { XDG_CACHE_HOME: cache } });
  const entries = readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kept = entries
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join()
    .replaceAll('\0', '');
  expect(kept).toContain('Opening word');
  expect(kept).not.toMatch(/ENDOFFIRST|SECONDPROMPT/);
});

test('a timeline that kept the tags is titled without them', async () => {
  const calls = [
    { type: 'call', id: 'a', tool: 'shell', command: STORY[0][0] },
    { type: 'result', call: 'a', text: STORY[0][1] },
  ];
  const rows = [
    { type: 'timeline', version: 1, host: 'claude' },
    { type: 'prompt', text: local('plan', 'it') },
    ...calls,
  ];
  expect(await titleOf(rows)).toBe('/plan it');
});
