import { describe, expect, test } from 'vitest';
import { analyzeFiles, analyzeOne, brief, verdicts } from '../../support/files.js';
import {
  attachment,
  context,
  fails,
  prompt,
  read,
  run,
  says,
  session,
  together,
  tool,
  write,
} from '../../support/session.js';

const given = (line, ...steps) => analyzeOne(session([run('reel new', `next: ${line}`), ...steps]));
const verdictAfter = async (...args) => verdicts(await given(...args))[0];

describe('matching a command', () => {
  test.each([
    ['reel dev a/p.html --to 6', 'X=1 sudo -u me npx reel@2 --to=6 dev /p/a/p.html --fast', 'followed'],
    ['reel dev a/p.html', 'P=a; reel dev "$P/p.html"', 'followed'],
    ['reel dev a/p.html', 'for f in a/*.html; do reel dev $f; done', 'followed'],
    ['reel dev a/p.html', 'out=$(reel dev --fast a/p.html)', 'followed'],
    ['reel dev p.html', 'reel dev films/a/p.html', 'followed'],
    ['reel dev --cuts a/p.html', 'reel dev a/p.html --cuts', 'followed'],
    ['reel dev films/<name>/p.html', 'reel dev films/x/p.html', 'followed'],
    ['gh -R o/r pr view <n>', 'gh pr view 4 --repo o/r', 'followed'],
    ['git commit -am "..."', 'git commit -a -m "two words"', 'followed'],
    ['npm run test', 'npm t', 'followed'],
    ['reel dev --help', 'reel dev --help', 'followed'],
    ['reel --xyz strip demo', 'reel strip demo --xyz', 'followed'],
    ['reel dev a/p.html', 'pnpm reel dev a/p.html', 'followed'],
    ['npm run reel -- dev', 'npx reel dev', 'followed'],
    ['cargo test', 'cargo +nightly test', 'followed'],
    ['reel dev [--at [s]]', 'reel dev', 'followed'],
    ['reel dev <page>', 'reel dev --xyz a.html', 'followed'],
    ['reel compare a.html <ref>', 'reel compare a.html --at 1', 'partial'],
    ['gh pr view <n>', 'gh pr view --json title', 'partial'],
    ['reel refs study', 'reel refs pick', 'ignored'],
    ['npm run test:e2e', 'npm run build:es5', 'ignored'],
    ['reel dev', 'git config --global user.name', 'moot'],
    ['reel dev a/p.html', 'cd b && reel dev a/p.html', 'partial'],
    ['reel dev a/p.html', 'reel dev b/p.html --ref a/p.html', 'partial'],
    ['reel dev --from 2 --to 6', 'reel dev --from 6 --to 2', 'partial'],
    ['reel dev --at <s>', 'reel dev --at', 'partial'],
    ['gh pr view <n>', 'gh pr view', 'partial'],
    ['reel new demo', 'reel new other', 'partial'],
    ['reel refs list', 'reel refs add', 'ignored'],
    ['reel dev', 'reel archive dev', 'ignored'],
    ['reel dev', 'git commit -m "reel dev" # reel dev', 'ignored'],
    ['reel dev', 'f() { reel dev; }; make', 'ignored'],
    ['reel dev', 'reel dev --help', 'moot'],
  ])('after "%s", `%s` is %s', async (line, command, verdict) =>
    expect(await verdictAfter(line, run(command))).toBe(verdict),
  );

  test.each([
    'echo x >> a/b.md',
    'make | tee a/b.md',
    "cd a && sed -i 's/x/y/' b.md",
    "apply_patch <<'E'\n*** Update File: a/b.md\nE",
  ])('`%s` writes the file', async (command) =>
    expect(await verdictAfter('edit a/b.md', run(command))).toBe('followed'),
  );

  test('reading a file is not writing it, and a shell reader reads it', async () => {
    expect(await verdictAfter('edit a/b.md', read('/p/a/b.md'), write('/p/c/b.md'))).toBe('ignored');
    expect(await verdictAfter('read a/b.md', run("sed -n '1,9p' a/b.md"))).toBe('followed');
  });

  test('Windows paths are resolved', async () => {
    const steps = [run('reel new', 'next: edit films\\a\\brief.md'), write('C:\\work\\films\\a\\brief.md')];
    expect(verdicts(await analyzeOne(session(steps, { cwd: 'C:\\work' })))).toEqual(['followed']);
  });
});

describe('the window', () => {
  const work = (count) => Array(count).fill(run('make'));

  test('holds ten commands, and look-arounds and edits are none', async () => {
    const [showing] = (
      await given('reel dev', ...work(9), run('git log | head'), write('/p/x'), fails('reel dev', 1, 'no'))
    ).showings;
    expect(showing).toMatchObject({ verdict: 'followed', following: 'reel dev', commandsBefore: 9, succeeded: false });
    expect(await verdictAfter('reel dev', ...work(10), run('reel dev'))).toBe('ignored');
  });

  test('can be made shorter', async () => {
    const rows = session([run('reel new', 'next: reel dev'), ...work(2), run('reel dev')]);
    expect(verdicts(await analyzeOne(rows, { window: 2 }))).toEqual(['ignored']);
  });

  test.each([
    ['Stop feedback', prompt('Stop hook feedback:\nkeep going', { isMeta: true }), 'followed'],
    ['a task notification', prompt('<task-notification>done</task-notification>'), 'followed'],
    ['a compaction', prompt('summary', { isCompactSummary: true }), 'followed'],
    ['a prompt', prompt('go on'), 'moot'],
    [
      'a prompt typed during the turn',
      attachment({ type: 'queued_command', prompt: 'wait', commandMode: 'prompt' }),
      'moot',
    ],
  ])('after %s, doing the ask gives the right verdict', async (_, row, verdict) => {
    expect(await verdictAfter('reel dev', says('ok'), row, run('reel dev'))).toBe(verdict);
  });

  test('an edit is work, so it makes the line ignored, with no following command', async () => {
    expect((await given('reel dev', write('/p/x'))).showings[0]).toMatchObject({ verdict: 'ignored', following: null });
  });

  test('another verb makes it late, and a first try at the same verb does not', async () => {
    expect(await verdictAfter('reel dev a', run('reel ship && reel dev a'))).toBe('late');
    expect(await verdictAfter('edit a.md', run('reel ship'), write('/p/a.md'))).toBe('late');
    expect(await verdictAfter('reel dev a', run('reel dev b'), run('reel dev a'))).toBe('followed');
  });

  test('a result written before a sibling call of the same reply is still parallel', async () => {
    const [first, second, ...results] = session([together(run('reel new', 'next: reel dev'), run('reel dev'))]);
    expect(verdicts(await analyzeOne([first, results[0], second, results[1]]))).toEqual(['moot']);
  });

  test('a hook line is not closed by the prompt that it came with, in either order', async () => {
    const hook = context('UserPromptSubmit', 'next: npm test');
    expect(verdicts(await analyzeOne(session([hook, prompt('go'), run('npm test')])))).toEqual(['followed']);
    expect(
      verdicts(await analyzeOne(session([prompt('go'), hook, says('no'), prompt('go'), run('npm test')]))),
    ).toEqual(['moot']);
  });

  test('the other asks are reported as done or not', async () => {
    const { showings } = await given('reel dev, then edit a.md and run reel ship', run('reel dev'), write('/p/a.md'));
    expect(showings[0].asks.map(({ lead, done }) => [lead, done])).toEqual([
      [true, true],
      [false, true],
      [false, false],
    ]);
  });

  test('an expect rule makes prose checkable, and pins a placeholder', async () => {
    const rules = {
      expect: [
        { line: 'check film (\\w+)', command: 'reel test $1' },
        { line: '--ref', command: 'reel mix --ref a.mp4' },
      ],
    };
    const steps = [
      run('reel new', 'next: check film x well'),
      run('reel test x', 'next: reel mix --ref <r>'),
      run('reel mix --ref b.mp4'),
    ];
    expect(verdicts(await analyzeOne(session(steps), rules))).toEqual(['followed', 'partial']);
  });
});

describe('the source', () => {
  test.each([
    ['bin/reel check demo', 'reel check'],
    ['tool --profile fast pr view 12', 'tool pr view'],
    ['python3 tools/render.py draft a.html', 'render.py draft'],
    ['npx nextline run dev demo', 'nextline run dev'],
    ['mkdir -p out && reel dev 2>&1 | tail -5 && git status', 'reel dev'],
    ['reel --json board demo', 'reel board'],
    ['aws s3 ls', 'aws s3 ls'],
    ['npm run test:e2e', 'npm run test:e2e'],
    ['reel dev && git add -A && git commit -m x', 'reel dev'],
    ['git commit -m x', 'git commit'],
    ['docker exec box reel dev', 'reel dev'],
    ['docker compose run --rm --entrypoint reel box dev', 'docker compose run'],
    ['docker compose run --rm box', 'docker compose run'],
  ])('of `%s` is "%s"', async (command, source) => {
    expect(
      (await analyzeOne(session([run(command, 'next: reel ship')]))).showings.map((showing) => showing.source),
    ).toEqual([source]);
  });

  test.each([
    run('mkdir x && cat notes.md', 'next: reel ship'),
    run('curl -s https://example.com', 'next: reel ship'),
    run('gh pr view 4', 'Next steps:\n- reel ship'),
    run('make; echo "next: reel ship"', 'next: reel ship'),
    run('make; echo "next: reel $(date +%s)"', 'next: reel 1234'),
    run('git add -A && git diff --cached', ' next: reel ship'),
    run('git pull && cat TODO.md', 'next: git push'),
    run('docker exec box cat notes.md', 'next: reel ship'),
    run('ssh box "cat notes.md"', 'next: reel ship'),
    run('unzip -p a.zip notes.md', 'next: reel ship'),
    tool('Agent', {}, 'next: reel ship'),
    tool('mcp__fs__read_file', {}, 'next: reel ship'),
  ])('is none for text that was displayed or echoed (%#)', async (step) => {
    expect((await analyzeOne(session([step]))).showings).toEqual([]);
  });

  test.each(['reel dev && npm test', 'reel dev; git commit -am x'])(
    'of a line that names neither part of `%s` is the rarer tool',
    async (command) => {
      expect(brief(await analyzeOne(session([run(command, 'next: edit a.md')])))).toEqual([
        'reel dev | edit a.md | moot',
      ]);
    },
  );

  test('can be an MCP tool, whose line can name another tool', async () => {
    const steps = [
      tool('mcp__reel__dev', {}, [{ type: 'text', text: 'next: call strip_film' }]),
      tool('mcp__reel__strip_film', {}),
    ];
    expect(brief(await analyzeOne(session(steps)))).toEqual(['mcp__reel__dev | call strip_film | followed']);
  });

  test.each([
    read('/tmp/tasks/b1.output', '1\tnext: reel ship'),
    run('tail /tmp/tasks/b1.output', 'next: reel ship'),
    tool('BashOutput', { bash_id: 'b1' }, '<status>done</status>\n<stdout>next: reel ship</stdout>'),
  ])("of a background command's output is that command, once however often it is read (%#)", async (look) => {
    const steps = [run('reel dev', 'Command running in background with ID: b1.'), look, look, run('reel ship')];
    expect(brief(await analyzeOne(session(steps)))).toEqual(['reel dev | reel ship | followed']);
  });

  test('a line in a side file is delivered once the agent reads it there', async () => {
    const big = run(
      'reel dev',
      '<persisted-output>\nFull output saved to: /old/s1/tool-results/x.txt\nnext: reel sh\n</persisted-output>',
    );
    const files = (...steps) => ({
      'a.jsonl': session([big, ...steps, run('reel ship')]),
      'a/tool-results/x.txt': 'next: reel ship\n',
    });
    expect(brief(await analyzeFiles(files()))).toEqual(['reel dev | reel ship | undelivered']);
    const { showings } = await analyzeFiles(files(run('grep -n next /old/s1/tool-results/x.txt', '9:next: reel ship')));
    expect(showings).toMatchObject([{ verdict: 'followed', source: 'reel dev', row: 4 }]);
  });

  test('a refusal counts for a line that was delivered only by a later read', async () => {
    const path = '/old/s1/tool-results/x.txt';
    const { lines } = await analyzeFiles({
      'a.jsonl': session([
        run('reel dev', `<persisted-output>\nFull output saved to: ${path}\nbuilt\n</persisted-output>`),
        read(path, '1\tnext: reel ship --now'),
        fails('reel ship --now', 2, 'error: unknown option --now'),
      ]),
      'a/tool-results/x.txt': 'next: reel ship --now\n',
    });
    expect(lines).toMatchObject([{ unsatisfiable: { reason: 'rejected' } }]);
  });
});

describe('the programs that a timeline ran', () => {
  test('make a bare word a command, however many words were looked up before', async () => {
    const prose = Array.from({ length: 150 }, (_, at) => `zq${'x'.repeat(at % 13)}${'y'.repeat(at / 13)}`).join(', ');
    const steps = [
      run('reel new', `next: think of ${prose}`),
      run('reel cut', 'next: mill grind'),
      run('"mill" grind'),
    ];
    expect(verdicts(await analyzeOne(session(steps)))).toEqual(['unverifiable', 'followed']);
  });

  test('can be asked for a name that is only an extension', async () => {
    expect(await verdictAfter('look at `a/.exe b`', run('make'))).toBe('unverifiable');
  });
});
