import { existsSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { afterAll, expect, test } from 'vitest';
import { Project, removeProjects } from './project.js';

afterAll(removeProjects);

const FILE = '.claude/settings.json';
const OTHER = '{ "hooks": [{ "type": "command", "command": "other" }] }';

test.each([
  '{}',
  '{\n}\n',
  '{"model":"a"}',
  '{ "hooks": {} }\n',
  '{\n  "hooks": {\n    "Stop": []\n  }\n}\n',
  `\ufeff{\r\n\t// mine\r\n\t"hooks": { "Stop": [${OTHER}] }, /* too */\r\n\t"a": 1 // last\r\n}\r\n`,
  `{\n  "hooks": {\n    "Stop": [\n      ${OTHER},\n    ],\n  },\n}`,
])('installing twice and uninstalling leaves %j byte for byte', (text) => {
  const project = new Project({ [FILE]: text });
  project.cli(['init', '--host', 'claude']);
  const once = project.read(FILE);
  const errors = [];
  expect(Object.keys(parse(once.trim(), errors, { allowTrailingComma: true }).hooks)).toHaveLength(8);
  expect(errors).toEqual([]);
  expect(once).not.toMatch(/npx|\/tmp/);
  project.cli(['init', '--host', 'claude']);
  expect(project.read(FILE)).toBe(once);
  project.cli(['uninstall']);
  expect(project.read(FILE)).toBe(text);
});

test('a hook that was added after ours survives the uninstall', () => {
  const project = new Project();
  project.cli(['init', '--host', 'claude']);
  const settings = JSON.parse(project.read(FILE));
  settings.hooks.Stop.push(JSON.parse(OTHER));
  project.write({ [FILE]: JSON.stringify(settings, null, 2) }).cli(['uninstall']);
  expect(JSON.parse(project.read(FILE))).toEqual({ hooks: { Stop: [JSON.parse(OTHER)] } });
});

test('settings that do not parse are exit 2, and nothing is written', () => {
  const project = new Project({ [FILE]: '{\n"a": }' });
  expect(project.cli(['init', '--host', 'codex', 'claude'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('settings.json:2'),
  });
  expect(project.git('status', '--porcelain', '-uall')).toBe(`?? ${FILE}`);
});

test('init writes a starter that works, doctor says what is missing, and uninstall removes the files it made', () => {
  const project = new Project({ 'src/a.js': '' }).install();
  expect(project.cli(['init', '--host', 'codex', 'gemini']).stdout).toContain('/hooks');
  expect(project.cli(['next']).stdout).toContain('next: npx nextline run test');
  expect(project.cli(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^ok +nextline.yaml\nwrong +Codex: .*trusts none.*\nok +Gemini CLI\n$/),
  });
  project.cli(['uninstall']);
  expect(['.codex', '.gemini', 'nextline.yaml'].map((file) => existsSync(project.path(file)))).toEqual([
    false,
    false,
    true,
  ]);
});

test('doctor notices that the package is not installed', () => {
  const project = new Project();
  project.cli(['init', '--host', 'claude']);
  expect(project.cli(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('The hook gave no answer'),
  });
});
