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

test('it names at most eight new gaps in ten lines, and an unchanged backlog blocks only once', () => {
  const project = new Project({ 'nextline.yaml': CONFIG, ...work([...'abcdefghijk']) });
  const first = project.stop();
  expect(first.split('\n')).toHaveLength(10);
  expect(first).toContain('3 more new items left out, 0 waiting.');
  expect(project.stop()).toBeUndefined();
  expect(project.write(work([...'ab'])).stop()).toBeUndefined();
  expect(named(project.write(work([...'az'])).stop())).toEqual(['z']);
});

test('work that closes and opens again is new, but a source that fails for a while closes nothing', () => {
  const project = new Project({ 'nextline.yaml': CONFIG, ...work(['a', 'b']) });
  project.stop();
  project.write(work(['b'])).stop({ stop_hook_active: true });
  project.write({ 'work.json': '[' }).stop();
  expect(named(project.write(work(['a', 'b'])).stop())).toEqual(['a']);
});

test('a stage that the person met between two turns is new when the agent undoes it', () => {
  const config = 'reminder: true\nstages: [{ name: a, done: { contains: { file: a, text: ok } }, next: write a }]';
  const project = new Project({ 'nextline.yaml': config }, { git: false });
  expect(project.stop()).toContain('repository/a');
  project.write({ a: 'ok' }).prompt();
  expect(project.write({ a: '' }).stop()).toContain('repository/a');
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

test('whatever happens, Stop never loops, and blocks exactly when there is work that was not open at the stop before', () => {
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
    let [open, known] = [[], []];
    project.write(work([]));
    for (const each of [...events, { name: 'Stop' }]) {
      if (each.ids) {
        project.write(work(each.ids, each.waits ? { waitsOn: 'owner' } : {}));
        open = each.waits ? [] : each.ids;
        continue;
      }
      const reason = send(each);
      if (each.name !== 'Stop' || each.background_tasks?.length) {
        expect(reason).toBeUndefined();
        continue;
      }
      const fresh = each.stop_hook_active ? [] : open.filter((id) => !known.includes(id));
      expect(named(reason)).toEqual(fresh.slice(0, 8));
      known = [...known.filter((id) => open.includes(id)), ...fresh];
      expect(send({ name: 'Stop', stop_hook_active: true })).toBeUndefined();
    }
    expect(send({ name: 'Stop' })).toBeUndefined();
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});
