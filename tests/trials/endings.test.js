// However a trial ends, finished runs are kept, and no process or copy is left.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { BIN, removeProjects } from '../hooks/project.js';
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
  // An impatient second press cuts nothing short.
  child.stderr.on('data', (text) => String(text).includes('clearing up') && child.kill(signal));
  expect((await done).status).toBe(status);
  const isClear = () => expect([living(project), project.leftovers()]).toEqual([[], []]);
  // A process that is killed outright has no time to clear up, so that follows its end.
  if (signal === 'SIGKILL') await eventually(isClear);
  else isClear();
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

describe.runIf(spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'small', '/mnt']).status === 0)(
  'on a full disk',
  () => {
    /** Runs the trial with a small disk in `folder`, and lists what is on that disk afterwards. */
    function runWithSmall(project, folder, size) {
      mkdirSync(folder, { recursive: true });
      const script = `mount -t tmpfs -o size=${size} small "$0" && "$@" >/dev/null; status=$?; cd "$0"; find . -mindepth 1; exit $status`;
      const command = ['-rm', 'sh', '-c', script, folder, process.execPath, BIN, ...project.args()];
      return spawnSync('unshare', command, { cwd: project.root, env: project.env, encoding: 'utf8' });
    }

    test('of the results, a run is whole or is kept elsewhere', () => {
      const project = new Grinder();
      const { status, stdout, stderr } = runWithSmall(project, project.out, '20k');
      expect([status, stdout.match(/\S+\.jsonl?$/gm).sort()]).toEqual([
        2,
        ['./nextline-trial.json', './silent/grind-1/outcome.json', './silent/grind-1/transcript.jsonl'],
      ]);
      expect(project.stored(/the disk is full\. That run is safe in (\S+);/.exec(stderr)[1])).toEqual(['told/grind-1']);
    });

    test('of the copies, no run fails its task, and no copy is left', () => {
      const project = new Grinder({ tasks: [{ ...GRIND, check: 'cat /dev/zero > filler' }] });
      const { status, stdout, stderr } = runWithSmall(project, project.env.TMPDIR, '4m');
      expect([status, stdout, project.stored()]).toEqual([2, '', []]);
      expect(stderr).toMatch(/lost: the disk of \S+ is full/);
    });
  },
);
