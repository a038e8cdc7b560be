// Each fixture is what a release left in .nextline after one session, with what it printed of it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Project, REPOSITORY, removeProjects } from './project.js';

afterAll(removeProjects);

describe.each(['0.1.0', '0.2.0'])('the state of %s', (release) => {
  function upgraded() {
    const project = new Project({ 'src/a.txt': 'a\n' });
    project.age('src/a.txt', 5);
    const fixture = join(REPOSITORY, 'tests/fixtures/released-state', release);
    cpSync(fixture, project.root, { recursive: true });
    cpSync(join(fixture, 'state'), project.path('.nextline'), { recursive: true });
    return project;
  }

  test('holds a record of every kind, and each is printed as that release printed it', () => {
    const project = upgraded();
    const printed = project.json('records');
    expect(printed).toEqual(JSON.parse(project.read('records.json')));
    expect([...new Set(printed.records.map(({ kind }) => kind))].sort().join(' ')).toBe(
      'day exception hold mark plan prompt release ruling subagent verdict',
    );
    expect(project.cli(['records']).stdout).toMatch(/review +fail at \w+, hash/);
  });

  test('gives the same board, and its hold can be released', () => {
    const project = upgraded();
    const ofItems = ({ gaps }) => gaps.filter(({ item }) => item.startsWith('A-'));
    expect(ofItems(project.json('board'))).toEqual(ofItems(JSON.parse(project.read('board.json'))));
    expect(project.cli(['release']).stdout).toBe('Released 1 hold.\n');
    expect(project.gaps()).toContain('A-2/open');
  });

  test('lets its session go on with no line and no reminder again, and its trace is read', () => {
    const project = upgraded();
    // A run of 0.2.0 is bound to the files of its own checkout.
    if (release === '0.2.0') project.cli(['run', 'test']);
    expect([project.stop(), project.prompt()]).toEqual([undefined, undefined]);
    const { lines, problems } = project.json('analyze', '.nextline/traces');
    expect([lines, problems]).toEqual([
      expect.arrayContaining([expect.objectContaining({ text: 'nextline run test' })]),
      [],
    ]);
  });

  test('knows that its run succeeded, and counts it no longer once a file changes', () => {
    expect(upgraded().write({ 'src/a.txt': 'b\n' }).json('next').why).toBe('test has not run since src changed');
  });
});
