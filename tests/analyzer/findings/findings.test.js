import { describe, expect, test } from 'vitest';
import { analyzeFiles, analyzeOne } from '../../support/files.js';
import { context, fails, prompt, repeated, run, session, sessions } from '../../support/session.js';

const firstLine = async (steps, options) => (await analyzeOne(session(steps), options)).lines[0];
const dev = (line) => run('reel dev', line ? `next: ${line}` : 'ok');

describe('repeats', () => {
  test('a call without the line counts, and ends the run', async () => {
    const line = await firstLine([
      dev('reel a'),
      dev('reel a'),
      run('reel a'),
      dev(),
      run('reel dev --help'),
      dev('reel a'),
    ]);
    expect(line.repeat).toEqual({ count: 3, of: 4, longestRun: 2, stale: 1 });
  });

  test('the same advice about different files is no repeat', async () => {
    const line = await firstLine([dev('reel cut a/p.html'), dev('reel cut b/p.html')]);
    expect(line).toMatchObject({ showings: 2, repeat: { count: 1, of: 2, longestRun: 1 } });
  });

  test('a line reports its worst timeline', async () => {
    const { lines } = await analyzeFiles({
      'a.jsonl': repeated(2),
      'b.jsonl': repeated(5, 'reel strip', { id: 's2' }),
    });
    expect(lines).toMatchObject([
      { showings: 7, repeat: { count: 5, of: 5 }, evidence: { repeat: { file: 'b.jsonl', row: 2 } } },
    ]);
  });

  test('"unchanged" from another verb is a showing of the same line', async () => {
    const line = await firstLine([dev('reel a'), run('reel check', 'next: unchanged, see above')]);
    expect(line).toMatchObject({ text: 'reel a', showings: 2, repeat: { count: 2, of: 2 } });
  });

  test('a period cuts the calls as well as the showings', async () => {
    const { lines } = await analyzeOne(repeated(5), { since: new Date('2026-03-01T00:00:06Z') });
    expect(lines[0].repeat).toEqual({ count: 2, of: 2, longestRun: 2, stale: 0 });
  });
});

describe('unsatisfiable lines', () => {
  const reasonAfter = async (line, ...steps) => (await firstLine([dev(line), ...steps])).unsatisfiable;

  test.each([
    run('reel cut --x 2>&1 | tail', "error: unknown option '--x'"),
    fails('reel cut --x', 1, 'Error: unknown command "cut" for "reel"'),
    fails('reel cut --x', 2, 'usage: reel cut <page>'),
    fails('reel cut --x', 127, 'bash: reel: command not found'),
    run('reel cut --x', 'PreToolUse:Bash hook error: not allowed', { error: true }),
  ])('a refused command is rejected (%#)', async (step) => {
    expect(await reasonAfter('reel cut --x', step)).toEqual({ reason: 'rejected', count: 0, of: 1 });
  });

  test.each([
    [fails('reel cut --x', 1, "FAIL a.test.js: expected unknown option '--x'")],
    [fails('reel cut --x', 1, 'reel: a.mp4: No such file or directory')],
    [fails('reel cut --x', 1, 'Error: 2 checks failed\nUsage:\n  reel cut')],
    [fails('reel cut --x --mine', 2, "error: unknown option '--mine'")],
    [fails('reel cut --x; lint', 127, 'bash: lint: command not found')],
    [run('reel cut --x', 'needs approval', { error: true, fields: { toolDenialKind: 'permission-rule' } })],
    [fails('reel cut --x', 127, 'bash: reel: command not found'), run('npm link'), run('reel cut --x')],
  ])('a failure that is not the fault of the line is not (%#)', async (...steps) => {
    expect(await reasonAfter('reel cut --x', ...steps)).toBeNull();
  });

  test.each([
    'zsh: command not found: reel',
    '(eval):1: command not found: reel',
    'zsh: permission denied: reel',
    'sh: 1: reel: not found',
    'timeout: failed to run command ‘reel’: No such file or directory',
    ' ›   Error: command cut not found',
    'Could not find command "cut".',
    'Command not found: cut',
    "error: Found argument '--x' which wasn't expected, or isn't valid in this context",
    'error: Justfile does not contain recipe `cut`.',
    'error: --ref is required\nusage: reel cut',
    "error: required option '--ref <r>' not specified",
    'reel cut: error: the following arguments are required: page',
    "TypeError [ERR_PARSE_ARGS_UNKNOWN_OPTION]: Unknown option '--x'",
    'reel: unknown command',
    'Error: too many arguments',
  ])('%j is a refusal', async (output) => {
    expect((await reasonAfter('reel cut --x', fails('reel cut --x', 1, output)))?.reason).toBe('rejected');
  });

  test.each([
    '✔ rejects an unknown option',
    'ok 3 - reports a missing argument',
    'test cut rejects unknown flag ... FAILED',
    '  rejects an unknown option',
    'OSError: [Errno 22] Invalid argument',
    'OSError: Invalid argument',
    './main.go:9:2: too many arguments in call to cut',
    "a.c:3:5: error: too few arguments to function 'f'",
    'sh: 1: ffmpeg: command not found',
  ])('%j is about the code, and no refusal', async (output) => {
    expect(await reasonAfter('reel cut --x', fails('reel cut --x 2>&1 | tail', 1, output))).toBeNull();
  });

  test.each([
    "error: unexpected argument 'mine' found",
    'error: too many arguments',
    'usage: reel cut\nreel: error: unrecognized arguments: mine',
  ])('%j is about what the agent added', async (output) => {
    expect(await reasonAfter('reel cut', fails('reel cut mine', 2, output))).toBeNull();
  });

  test('an argument is never carried only from three calls on', async () => {
    const tries = (count) => Array(count).fill(run('reel cut'));
    expect(await reasonAfter('reel cut --ref <r>', ...tries(2))).toBeNull();
    expect(await reasonAfter('reel cut --ref <r>', ...tries(3))).toEqual({
      reason: 'argument-never-carried',
      count: 0,
      of: 3,
    });
    expect(await reasonAfter('reel cut --ref <r>', ...tries(3), run('reel cut --ref a'))).toBeNull();
  });

  test.each([
    ['ask the owner to approve the cut', true],
    ['run `reel serve` in another terminal', true],
    ['run `reel prime` after compaction, clear, or new session', false],
    ['reel new session', false],
    ['wait for approval', true],
    ['hand it off to a human', true],
    ['have a fresh agent judge it', true],
    ['start the server in its own terminal', true],
    ['tell the user it is done', false],
    ['get the user profile from the API', false],
    ['add tests to the new chat component', false],
    ['reload the page, and the user should see it', false],
  ])('"%s" is out of reach: %s', async (line, expected) => {
    expect((await reasonAfter(line, run('make')))?.reason === 'out-of-reach').toBe(expected);
  });

  test('a line that was followed is within reach', async () => {
    expect(await reasonAfter('run `reel serve` in another terminal', run('reel serve &'))).toBeNull();
  });
});

describe('rates', () => {
  test('an agent that does the ask anyway has a base rate as high as its compliance', async () => {
    const turn = (nudged) => [
      prompt('go'),
      ...(nudged ? [context('UserPromptSubmit', 'next: npm test')] : []),
      run('npm test'),
    ];
    const { lines, showings } = await analyzeOne(session([true, false, true, false, false].flatMap(turn)));
    expect(lines[0]).toMatchObject({ compliance: { followed: 2, of: 2 }, baseRate: { followed: 3, of: 3 } });
    expect(showings[0].likeWindows).toEqual({ followed: [5, 12, 15], not: [] });
  });

  test('an agent that does it only when told has a base rate of none', async () => {
    const line = await firstLine([dev(), run('make'), dev('reel cut'), run('reel cut')]);
    expect(line).toMatchObject({ compliance: { followed: 1, of: 1 }, baseRate: { followed: 0, of: 1 } });
  });

  test('there is an interval from five sessions on, however many showings fewer hold', async () => {
    expect((await analyzeOne(repeated(200))).totals.interval).toBeNull();
    const { interval } = (await analyzeFiles(sessions(40, (index) => index % 2 === 0))).totals;
    // Wilson's interval for 20 of 40 independent trials.
    expect(interval).toEqual({ low: 0.352, high: 0.648 });
  });

  test('breakdowns and showing numbers add up', async () => {
    const files = {
      ...sessions(2, () => true),
      ...sessions(3, () => false, { day: '2026-03-02', model: 'm2' }),
      'r.jsonl': repeated(2, 'reel strip', { id: 'r' }),
    };
    const { breakdowns, byShowingNumber } = await analyzeFiles(files, { by: ['day', 'model'] });
    const counts = (groups) => groups.map(({ name, showings, compliance }) => [name, showings, compliance.followed]);
    expect(counts(breakdowns.day)).toEqual([
      ['2026-03-01', 4, 2],
      ['2026-03-02', 3, 0],
    ]);
    expect(counts(breakdowns.model)).toEqual([
      ['m1', 4, 2],
      ['m2', 3, 0],
    ]);
    expect(counts(byShowingNumber)).toEqual([
      ['1', 6, 2],
      ['2', 1, 0],
    ]);
  });
});
