// However a trial ends, finished runs are kept, and no process or copy is left.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { removeProjects } from '../hooks/project.js';
import { GRIND, Grinder, ran, scores } from './grinder.js';

afterAll(removeProjects);

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

/** One process in the agent's group, one that ignores SIGTERM, and on Linux one in a session of its own. */
const STRAGGLERS = ['sleep 100', `sh -c "trap '' TERM; exec sleep 100"`]
  .concat(process.platform === 'linux' ? ['setsid sleep 100'] : [])
  .map((command) => `${command} & echo $! >> "$LOG/pids"`)
  .join('\n');

function living(project) {
  const pids = readFileSync(join(project.env.LOG, 'pids'), 'utf8').trim().split('\n');
  return pids.filter((pid) => {
    try {
      // In a container, nothing may be there to reap an orphan that has ended.
      if (process.platform === 'linux') return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return process.kill(Number(pid), 0);
    } catch {
      return false;
    }
  });
}

/** A trial whose third run hangs, once. */
async function hanging() {
  const hang = `if [ $NEXTLINE_RUN = 2 ] && [ ! -f "$LOG/hangs" ]; then ${STRAGGLERS}\ntouch "$LOG/hangs"; wait; fi`;
  const project = new Grinder({ agent: { run: `sh agent.sh; ${hang}` } });
  const started = project.start(project.args());
  await eventually(() => expect(existsSync(join(project.env.LOG, 'hangs'))).toBe(true));
  return { project, ...started };
}

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGKILL', null],
])('after %s the finished runs are there, nothing else is, and the trial resumes', async (signal, status) => {
  const { project, child, done } = await hanging();
  expect(living(project)).not.toEqual([]);
  child.kill(signal);
  expect((await done).status).toBe(status);
  await eventually(() => expect([living(project), project.leftovers()]).toEqual([[], []]));
  expect(project.stored()).toEqual(['silent/grind-1', 'told/grind-1']);
  const { stderr, result } = project.run();
  expect([ran(stderr).length, scores(result)]).toEqual([2, ['silent 0/2', 'told 2/2']]);
  expect(readdirSync(project.out).sort()).toEqual(['nextline-trial.json', 'silent', 'told']);
});

test('a second start in the same folder is refused while the first runs', async () => {
  const { project, child, done } = await hanging();
  expect(project.run().stderr).toContain(`Process ${child.pid} is running this trial already`);
  child.kill('SIGINT');
  await done;
});

test("a setup's server lives until the check is done and no longer, and a read-only folder does not keep the copy", () => {
  const setup = `${STRAGGLERS}\nmkdir locked; touch locked/file; chmod a-w locked`;
  const project = new Grinder({ runs: 1, tasks: [{ ...GRIND, setup, check: 'kill -0 $(tail -2 "$LOG/pids")' }] });
  expect(scores(project.run().result)).toEqual(['silent 1/1', 'told 1/1']);
  expect([living(project), project.leftovers()]).toEqual([[], []]);
});

test('the time limit ends an agent, whose run counts if it did anything', () => {
  const run = `[ -z "$TELL" ] || sh agent.sh\n${STRAGGLERS}\nwait`;
  const project = new Grinder({ runs: 1, timeout: '3s', agent: { run } });
  const { result } = project.run('--jobs', '2');
  expect(result.runs).toMatchObject([{ variant: 'told', timedOut: true, succeeded: true }]);
  expect(result.lost).toMatchObject([{ variant: 'silent', reason: 'the agent did nothing, and ran out of time' }]);
  expect(living(project)).toEqual([]);
});

test('a run that cannot be written to its folder is kept elsewhere, and merges back', () => {
  const block = '[ -z "$TELL" ] || [ $NEXTLINE_RUN = 2 ] || touch "$LOG/../out/told"';
  const project = new Grinder({ agent: { run: `${block}; sh agent.sh` } });
  const { status, stderr } = project.run();
  expect([status, project.stored()]).toEqual([2, ['silent/grind-1']]);
  const [, spare] = /bring it in with --merge (\S+?)\. /.exec(stderr);
  rmSync(join(project.out, 'told'));
  expect(scores(project.run('--merge', spare).result)).toEqual(['silent 0/1', 'told 1/1']);
});
