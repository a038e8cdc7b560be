// A small history with something of everything that the pages show: six weeks, with none in the third.
import { summariseTrial } from '../../../analyzer/trial/summarise.ts';
import { attachment, fails, prompt, read, run, session } from '../../support/session.js';

export const hookSays = (command, text, hookEvent = 'SessionStart') =>
  attachment({ type: 'hook_success', hookEvent, command, stdout: text, content: text, durationMs: 500 });

export const hookFails = (command) =>
  attachment({ type: 'hook_non_blocking_error', hookEvent: 'Stop', command, exitCode: 1, stderr: 'no such table' });

export const MENU = 'Next steps:\n- run `desk note 7`\n- run `desk close 7`\n- run `desk links 7`';

const stuck = [
  ...Array(4).fill(run('reel dev', 'next: reel strip')),
  read('/p/docs/REELS.md', 'Always run `reel list --plain`.'),
  fails('reel list --plain', 1, 'Error: unknown flag: --plain'),
  run('reel list'),
];
const mended = [run('reel dev', 'next: reel strip'), run('reel strip'), run('reel list'), run('make')];

const always = (at) => [
  run('desk view 7', MENU),
  run('desk note 7'),
  run('make'),
  run('clip new && clip tag --all', 'next: clip tag --all'),
  run('npm test', 'FAIL a.test.js\n  Expected:\n  next: mill sift\nTests: 1 failed'),
  ...(at === 0 ? [fails('clip tag --every', 2, "error: unknown option '--every'")] : []),
  hookFails('clip'),
];

/** Five sessions a week, but for the last. `reel` is mended from 23 March on. */
const WEEKS = { '2026-03-03': 5, '2026-03-10': 5, '2026-03-24': 5, '2026-03-31': 5, '2026-04-14': 2 };
export const MENDED_ON = '2026-03-23';

export const HISTORY = Object.fromEntries(
  Object.entries(WEEKS).flatMap(([day, count]) =>
    Array.from({ length: count }, (_, at) => {
      const id = `${day}-${at}`;
      const steps = [hookSays('reel hooks start', 'next: reel dev'), prompt(`Cut film ${at}`)];
      const isStuck = day < MENDED_ON && at < 4;
      return [`${id}.jsonl`, session([...steps, ...(isStuck ? stuck : mended), ...always(at)], { id, day })];
    }),
  ),
);

/** Runs of two tasks, each with its grade, as a harness leaves them. */
export const GRADED = Object.fromEntries(
  ['plain', 'hinted'].flatMap((side) =>
    ['grind', 'brew'].flatMap((task) =>
      [1, 2, 3].flatMap((number) => {
        const folder = `${side}/${task}/${number}`;
        const steps = [run('mill new', side === 'hinted' ? 'next: mill sift' : 'ok'), run('mill sift')];
        return [
          [`${folder}/run.jsonl`, session(steps, { id: folder })],
          [`${folder}/grade.json`, JSON.stringify({ ok: side === 'hinted' || (task === 'brew' && number === 1) })],
        ];
      }),
    ),
  ),
);

/** `told` succeeds more often than `silent`, and takes more calls. */
export function trialResult() {
  const design = { measure: 'success', tasks: ['grind', 'brew'], variants: ['silent', 'told'], runs: 8 };
  const runOf = (variant, task, number) => {
    const succeeded = variant === 'told' || number < 3;
    return {
      variant,
      task,
      run: number,
      transcript: `out/${variant}/${task}-${number}/transcript.jsonl`,
      succeeded,
      check: succeeded ? { exit: 0, output: '' } : { exit: 1, output: `expected <b>fine</b> flour in ${task}` },
      timedOut: false,
      showings: variant === 'told' ? 4 : 0,
      compliance: variant === 'told' ? { followed: number % 4, of: 4 } : { followed: 0, of: 0 },
      repeats: 0,
      calls: (variant === 'told' ? 9 : 4) + (number % 3),
      declined: 0,
      tokens: null,
      seconds: 10 + number,
    };
  };
  const runs = design.variants.flatMap((variant) =>
    design.tasks.flatMap((task) => Array.from({ length: 8 }, (_, at) => runOf(variant, task, at + 1))),
  );
  return summariseTrial(design, runs, [{ variant: 'told', task: 'brew', run: 2, reason: 'overloaded', tokens: null }]);
}
