// A try that breaks down fails no task, is never forgotten, and wins no trial.
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { summariseTrial } from '../../analyzer/trial/summarise.ts';
import { removeProjects } from '../hooks/project.js';
import { jsonl } from '../support/files.js';
import { GRIND, Grinder, scores } from './grinder.js';

afterAll(removeProjects);

describe('the conclusion', () => {
  const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const FIGURES = { compliance: { followed: 0, of: 0 }, repeats: 0, calls: 1, tokens: null, seconds: 1, declined: 0 };

  /** Each side is its successes of 8, and its lost tries. */
  function concluded(sides, { runs = 8, measure = 'success' } = {}) {
    const named = Object.entries(sides);
    const finished = named.flatMap(([variant, [won]]) =>
      times(8, (at) => ({ ...FIGURES, variant, task: 't', run: at + 1, succeeded: at < won, calls: at < won ? 1 : 9 })),
    );
    const lost = named.flatMap(([variant, [, count]]) =>
      times(count, () => ({ variant, task: 't', run: 1, reason: 'x' })),
    );
    return summariseTrial({ measure, tasks: ['t'], variants: Object.keys(sides), runs }, finished, lost).variants[1];
  }

  test.each([
    ['no side lost', [4, 0], [8, 0], 'better'],
    ['both lost alike', [4, 7], [8, 7], 'better'],
    ['the winner lost more', [4, 0], [8, 7], 'not enough evidence'],
    ['the loser lost more', [4, 7], [8, 0], 'not enough evidence'],
    ['the control won and lost more', [8, 7], [4, 0], 'not enough evidence'],
    ['one loss cannot explain a clean split', [0, 0], [8, 1], 'better'],
  ])('where %s', (_, control, variant, verdict) => {
    for (const measure of ['success', 'calls'])
      expect(concluded({ control, variant }, { measure })).toMatchObject({
        verdict,
        decisive: verdict === 'better',
        advice: null,
      });
  });

  test('is not decisive while runs are missing', () => {
    expect(concluded({ control: [0, 0], variant: [8, 0] }, { runs: 9 })).toMatchObject({
      verdict: 'better',
      decisive: false,
    });
  });
});

test('a variant that crashes where it would fail wins neither the trial nor compare, and a merge keeps its tries', () => {
  const crash = '[ -z "$TELL" ] || [ -f "$LOG/again" ] || [ $NEXTLINE_RUN = 1 ] || { echo Too long >&2; exit 1; }';
  const lucky = '[ $NEXTLINE_RUN != 1 ] || touch finished';
  const project = new Grinder({ runs: 5, agent: { run: `sh agent.sh; ${lucky}; ${crash}` } });
  for (let start = 0; start < 2; start++) project.run();
  const { result } = project.write({ '../log/again': '' }).run();
  expect([scores(result), result.lost]).toEqual([['silent 1/5', 'told 5/5'], []]);
  const { lostTries, verdict, reasons } = result.variants[1];
  expect([lostTries > 4, verdict]).toEqual([true, 'not enough evidence']);
  expect(reasons[1]).toContain(`the control lost 0, and this variant ${lostTries}`);
  const { stdout } = project.cli(['trial', '--report', '--out', project.out]);
  expect(stdout).toMatch(new RegExp(`Too long.*lost tries +0 +${lostTries}`, 's'));
  expect(project.json('compare', join(project.out, 'silent'), join(project.out, 'told')).verdict).toBe(verdict);
  const merge = () => project.run('--out', '../merged', '--merge', project.out).result.lostTries;
  expect([merge(), merge()]).toEqual([result.lostTries, result.lostTries]);
});

test('tries that were lost before a setup was mended are left out, and counted', () => {
  const variants = (setup) => ({ silent: {}, told: { setup } });
  const project = new Grinder({ runs: 1, variants: variants('false') });
  project.run();
  const { result } = project.configure({ variants: variants('true') }).run();
  expect([result.lostTries, result.notes]).toEqual([[], [expect.stringContaining('Left out: 1 try lost before')]]);
});

describe("an agent's service", () => {
  const claude = { type: 'system', subtype: 'init', session_id: 's' };
  const said = { type: 'assistant', session_id: 's', message: { id: 'm', content: [{ type: 'text', text: 'Yes.' }] } };
  const retry = { type: 'system', subtype: 'api_retry', session_id: 's', error_status: 429, error: 'rate_limit' };
  const codex = { type: 'thread.started', thread_id: 's' };
  const ran = { type: 'item.completed', item: { id: '1', type: 'command_execution', command: 'ls', exit_code: 0 } };
  const reconnecting = { type: 'error', message: 'Reconnecting...' };
  const pi = { type: 'session', id: 's', cwd: '/w' };
  const answer = (stopReason) => ({
    type: 'message_end',
    message: { role: 'assistant', content: [], stopReason, errorMessage: '429' },
  });
  const text = { type: 'text', sessionID: 's', part: { type: 'text', text: 'Yes.' } };
  const refusal = { type: 'error', sessionID: 's', error: { name: 'APIError', data: { message: 'No credit' } } };

  /** `silent` prints the rows, and `told` recovers with one more. */
  function trial(rows, recovery, then) {
    const project = new Grinder({
      runs: 1,
      timeout: '3s',
      agent: { run: `cat $NEXTLINE_VARIANT; ${then}` },
      tasks: [GRIND],
    });
    return project.write({ silent: jsonl(rows), told: jsonl([...rows, recovery]) }).run('--jobs', '2').result;
  }

  test.each([
    ['Claude Code', [claude, said, retry], said, 'sleep 60', 'waited for its service: 429 rate_limit'],
    ['Codex', [codex, ran, reconnecting], ran, 'sleep 60', 'waited for its service: Reconnecting'],
    ['pi', [pi, answer('error')], answer('stop'), 'true', 'broke down: 429'],
    ['OpenCode', [text, refusal], text, 'true', 'broke down: No credit'],
  ])('that fails %s loses the run, unless it came back', (_, rows, recovery, then, reason) => {
    expect(trial(rows, recovery, then)).toMatchObject({
      lost: [{ variant: 'silent', reason: expect.stringContaining(reason) }],
      runs: [{ variant: 'told', succeeded: false }],
    });
  });
});
