// Runs the steps of action.yml as GitHub's runner does.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder, ROOT } from '../../support/files.js';
import { repeated } from '../../support/session.js';
import { memo } from '../../trials/rehearse/memo.js';
import { EVENT, github } from './mock.js';

const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

/** The expressions of action.yml are JavaScript too, once their names are looked up. */
function evaluate(text, context) {
  const lookUp = (name) => JSON.stringify(name.split('.').reduce((value, key) => value?.[key], context) ?? '');
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, source) =>
    new Function('cancelled', `return ${source.replace(/\b\w+(?:\.[\w-]+)+/g, lookUp)}`)(() => false),
  );
}

async function useAction(given, files, server) {
  const workspace = folder(files);
  const temp = folder({ event: EVENT, summary: '' });
  const context = { github: { job: 'lines', token: 'a-token' }, steps: {} };
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, evaluate(input.default, context)]);
  context.inputs = { ...Object.fromEntries(defaults), ...given };
  const job = { status: 0, log: '' };
  for (const step of action.runs.steps) {
    if (step.if ? evaluate(step.if, context) !== 'true' : job.status !== 0) continue;
    const output = join(folder({ output: '' }), 'output');
    const env = {
      ...server.env,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, evaluate(value, context)])),
      PATH: process.env.PATH,
      HOME: temp,
      RUNNER_TEMP: temp,
      GITHUB_ACTIONS: 'true',
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: output,
      GITHUB_EVENT_PATH: join(temp, 'event'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    };
    const cwd = resolve(workspace, evaluate(step['working-directory'] ?? '.', context));
    await new Promise((done) =>
      execFile(
        'bash',
        ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run],
        { cwd, env },
        (error, out, err) => {
          job.status ||= error?.code ?? 0;
          job.log += out + err;
          done();
        },
      ),
    );
    const rows = readFileSync(output, 'utf8').split('\n');
    context.steps[step.id] = { outputs: Object.fromEntries(rows.map((row) => row.split('='))) };
  }
  const summary = readFileSync(join(temp, 'summary'), 'utf8');
  return { ...job, summary, passed: evaluate(action.outputs.passed.value, context) };
}

const CHECK = { command: 'check', args: "'my runs'\n--max-repeat 2", 'working-directory': 'app' };
const runs = (count) => ({ 'app/my runs/a.jsonl': repeated(count) });

test('it fails the job, annotates, writes the summary, and keeps one comment until the line is mended', async () => {
  const server = await github();
  expect(await useAction(CHECK, runs(3), server)).toEqual({
    status: 1,
    passed: 'false',
    summary: expect.stringMatching(/^## nextline: Check failed/),
    log: expect.stringContaining('\n::error file=app/my runs/a.jsonl,line=2,'),
  });
  expect(server.comments.map(({ body }) => body)).toEqual([expect.stringContaining('Check failed')]);
  expect(await useAction(CHECK, runs(2), server)).toMatchObject({ status: 0, passed: 'true' });
  expect(server.comments.map(({ body }) => body)).toEqual([expect.stringContaining('Check passed')]);
});

test('on a fork it still gates', async () => {
  const server = await github({ mayWrite: false });
  const [bad, good] = [await useAction(CHECK, runs(3), server), await useAction(CHECK, runs(2), server)];
  expect([bad.status, good.status, server.comments]).toEqual([1, 0, []]);
  expect(good.log).not.toMatch(/^::(?:warning|error)/m);
});

test('an error of the API is a warning, and with comment: false the API is not asked', async () => {
  const server = await github();
  await useAction({ ...CHECK, comment: 'false' }, runs(2), server);
  expect(server.requests).toEqual([]);
  expect(await useAction({ ...CHECK, token: 'wrong' }, runs(2), server)).toMatchObject({
    status: 0,
    log: expect.stringContaining('::warning'),
  });
});

test('a gate that cannot run fails the job, and the comment says so', async () => {
  const server = await github();
  expect((await useAction({ command: 'check', args: '$(pwd)' }, {}, server)).log).toContain('Cannot read $(pwd)');
  expect(server.comments[0].body).toContain('could not run');
  for (const inputs of [{ command: 'check', args: 'gone' }, { command: 'trial' }, { args: "'open" }])
    expect((await useAction(inputs, {}, server)).status).toBe(2);
});

test('the comment and the summary show how the lines differ from the snapshot, and the annotation points into it', async () => {
  const server = await github();
  const job = await useAction({}, memo([/(?<=due\} --memo )\S+?\}/, '<name>']), server);
  const diff = '-  next: memo draft summary --memo launch\n+  next: memo draft summary --memo <name>\n';
  for (const text of [job.summary, server.comments[0].body]) {
    expect(text).toMatch(/^```diff\n/m);
    expect(text).toContain(diff);
    expect(text).toContain('`nextline rehearse --update-snapshot`');
    expect(text).not.toMatch(/100%|followed/);
  }
  expect(job).toMatchObject({ status: 1, log: expect.stringContaining('::error file=nextline.snap,line=8,') });
});

test("with no inputs it plays the scenarios, and keeps the token from the project's code", async () => {
  const files = {
    'tool.sh': '[ -z "$GITHUB_TOKEN" ] || exit 9\ncase $1 in a) echo "next: sh tool.sh b";; esac',
    'nextline.yaml': 'rehearse: { scenarios: [{ name: first, commands: [sh tool.sh a] }] }',
  };
  expect(await useAction({}, files, await github())).toMatchObject({
    status: 0,
    log: expect.stringContaining('accepted: sh tool.sh b'),
  });
});
