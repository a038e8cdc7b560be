import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { respond } from '../../hooks/respond.ts';
import { Project, removeProjects } from './project.js';

afterAll(removeProjects);

const CONFIG = 'reminder: true\nboard: { items: work.json }\n';
const work = (ids, extra) => ({
  'work.json': JSON.stringify(ids.map((id) => ({ id, title: `Task ${Math.random()}`, ...extra }))),
});
const named = (text = '') => [...text.matchAll(/^- (\w+)\//gm)].map(([, id]) => id);

test('it names at most eight new gaps in ten lines, and those left out come next', () => {
  const project = new Project({ 'nextline.yaml': CONFIG, ...work([...'abcdefghijk']) });
  const first = project.stop();
  expect(first.split('\n')).toHaveLength(10);
  expect(first).toContain('3 more new items left out, 0 waiting.');
  expect(named(project.stop())).toEqual([...'ijk']);
  expect(project.write(work([...'ab'])).stop()).toBeUndefined();
  expect(named(project.write(work([...'az'])).stop())).toEqual(['z']);
});

test('it is silent during background work, on a closed day, and after its own block', () => {
  const project = new Project({ 'nextline.yaml': CONFIG, ...work(['a']) });
  expect(project.stop({ stop_hook_active: true })).toBeUndefined();
  expect(project.stop({ background_tasks: [{ status: 'running' }] })).toBeUndefined();
  project.hook('SubagentStart', { agent_id: 'x', agent_type: 'default' });
  expect(project.stop()).toBeUndefined();
  project.hook('SubagentStop', { agent_id: 'x', agent_type: 'default' });
  project.cli(['close-day']);
  expect(project.stop()).toBeUndefined();
  project.cli(['close-day', '--reopen']);
  expect(named(project.stop())).toEqual(['a']);
});

test('with only waits left it asks once for a check-in, unless a watch pass ran', () => {
  const project = new Project({ 'nextline.yaml': CONFIG, ...work(['a'], { waitsOn: 'owner' }) });
  expect([project.stop(), project.stop()]).toEqual([expect.stringContaining('Arm one'), undefined]);
  project.cli(['mark', 'watch']);
  expect(project.stop({ session_id: 'two' })).toBeUndefined();
});

test('with an empty board and goals it asks once for a plan', () => {
  const project = new Project({ 'nextline.yaml': 'reminder: true\ndocuments: { goals: GOALS.md }' });
  expect([project.stop(), project.stop()]).toEqual([expect.stringContaining('GOALS.md'), undefined]);
});

test('whatever happens, Stop never loops, never blocks twice for a gap, and misses none', () => {
  const project = new Project({ 'nextline.yaml': `${CONFIG}documents: { goals: GOALS.md }` });
  const event = fc.oneof(
    fc.record({ ids: fc.subarray([...'abcdefghijklmnopqrst']), waits: fc.boolean() }),
    fc.record({
      name: fc.constant('Stop'),
      stop_hook_active: fc.boolean(),
      background_tasks: fc.constantFrom([], [], [{}]),
    }),
    fc.record({
      name: fc.constantFrom('UserPromptSubmit', 'SessionStart'),
      source: fc.constantFrom('compact', 'resume'),
    }),
  );
  let session = 0;
  const property = fc.property(fc.array(event, { maxLength: 30, size: 'max' }), (events) => {
    const session_id = `s${session++}`;
    const send = ({ name, ...fields }) =>
      JSON.parse(respond('claude', project.payload(name, { session_id, ...fields }), '/') || '{}').reason;
    const blocks = [];
    let actionable = [];
    project.write(work([]));
    for (const each of [...events, ...Array(4).fill({ name: 'Stop' })]) {
      if (each.ids) {
        project.write(work(each.ids, each.waits ? { waitsOn: 'owner' } : {}));
        actionable = each.waits ? [] : each.ids;
        continue;
      }
      const reason = send(each);
      if (!reason) continue;
      expect(each.stop_hook_active || each.background_tasks?.length).toBeFalsy();
      expect(actionable).toEqual(expect.arrayContaining(named(reason)));
      expect(send({ name: 'Stop', stop_hook_active: true })).toBeUndefined();
      blocks.push(...(named(reason).length > 0 ? named(reason) : [reason]));
    }
    expect(new Set(blocks).size).toBe(blocks.length);
    expect(blocks).toEqual(expect.arrayContaining(actionable));
    expect(send({ name: 'Stop' })).toBeUndefined();
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});
