// The Action builds itself with the real npm, so this stands among the tests that install packages.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder, ROOT } from '../support/files.js';

test('from a checkout with nothing built, the Action rehearses a project', { timeout: 600_000 }, () => {
  const checkout = folder();
  for (const file of execFileSync('git', ['ls-files', '-z'], { cwd: ROOT, encoding: 'utf8' })
    .split('\0')
    .filter(Boolean))
    cpSync(join(ROOT, file), join(checkout, file));
  expect(existsSync(join(checkout, 'dist'))).toBe(false);

  const temp = folder();
  const env = {
    ...process.env,
    GITHUB_ACTION_PATH: checkout,
    RUNNER_TEMP: temp,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    INPUT_COMMAND: 'rehearse',
    INPUT_ARGS: '',
  };
  const [build, gate] = parse(readFileSync(join(checkout, 'action.yml'), 'utf8')).runs.steps;
  for (const { run } of [build, gate])
    execFileSync('bash', ['-eo', 'pipefail', '-c', run], {
      cwd: join(checkout, 'examples/walkthrough'),
      env,
      stdio: 'pipe',
    });
  expect(readFileSync(env.GITHUB_OUTPUT, 'utf8')).toContain('passed=true');
});
