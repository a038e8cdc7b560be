// The fixture is what version 0.1.0 left in .nextline after one session, with what it printed of it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Project, REPOSITORY, removeProjects } from './project.js';

afterAll(removeProjects);

function upgraded() {
  const project = new Project({ 'src/a.txt': 'a\n' });
  project.age('src/a.txt', 5);
  const fixture = join(REPOSITORY, 'tests/fixtures/released-state');
  cpSync(fixture, project.root, { recursive: true });
  cpSync(join(fixture, 'state'), project.path('.nextline'), { recursive: true });
  return project;
}

test.each(['records', 'board'])('`nextline %s` prints what the released version printed of its state', (command) => {
  const project = upgraded();
  expect(project.json(command)).toEqual(JSON.parse(project.read(`${command}.json`)));
});

test('its session goes on: no line and no reminder comes again, and its run counts until a file changes', () => {
  const project = upgraded();
  expect([project.stop(), project.prompt()]).toEqual([undefined, undefined]);
  expect(project.json('analyze', '.nextline/traces').lines).toContainEqual(
    expect.objectContaining({ text: 'nextline run test' }),
  );
  expect(project.write({ 'src/a.txt': 'b\n' }).json('next').why).toBe('test has not run since src changed');
});

test('its hold can be released', () => {
  const project = upgraded();
  expect(project.cli(['release']).stdout).toBe('Released 1 hold.\n');
  expect(project.gaps()).toContain('A-2/open');
});
