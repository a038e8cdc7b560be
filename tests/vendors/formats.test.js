import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { audit } from '../../analyzer/audit/audit.ts';
import { analyzeFiles, analyzeOne, brief, fixture, folder, jsonl, verdicts } from '../support/files.js';
import { atif, atifStep, codex, copilot, geminiDocument, opencode, pi, STORY } from '../support/formats.js';
import { fails, run, session } from '../support/session.js';

const FOLLOWED = ['reel new | reel dev a/p.html | followed'];
const [[NEW, LINE], [DEV]] = STORY;

describe('one story gives one verdict', () => {
  const documents = {
    opencode: opencode(...STORY.map((call) => [call])),
    atif: atif(STORY.map(atifStep)),
    gemini: geminiDocument(STORY),
  };

  test.each(Object.entries({ copilot: copilot(STORY), pi: pi(STORY) }))('as %s rows', async (format, rows) => {
    const analysis = await analyzeOne(rows);
    expect([analysis.formats, brief(analysis), analysis.problems]).toEqual([{ [format]: 1 }, FOLLOWED, []]);
  });

  test.each(Object.entries(documents))(
    'as a document of %s, on one row, indented or with its list first',
    async (format, document) => {
      const reversed = Object.fromEntries(Object.entries(document).reverse());
      for (const text of [
        JSON.stringify(document),
        JSON.stringify(document, null, 2),
        JSON.stringify(reversed, null, 1),
      ]) {
        const analysis = await analyzeOne(text);
        expect([analysis.formats, brief(analysis), analysis.problems]).toEqual([{ [format]: 1 }, FOLLOWED, []]);
        expect(text.split('\n')[analysis.showings[0].row - 1]).toContain('next: reel dev');
      }
    },
  );
});

describe('what each host records of a hook', () => {
  const spoken = async (path) => {
    const { showings } = await analyze([fixture(`hosts/${path}`)]);
    return showings
      .filter(({ verdict }) => verdict !== 'undelivered')
      .map(({ source, text }) => `${source} ${text.split('_')[1]}`);
  };
  const same = (...events) => events.map((event) => `${event} ${event}`);

  test.each([
    ['claude-2.1.358/hooks-plain', same('SessionStart', 'UserPromptSubmit')],
    ['claude-2.1.100/hooks-plain', same('SessionStart', 'UserPromptSubmit')],
    [
      'claude-2.1.358/hooks-json',
      same(
        'SessionStart',
        'UserPromptSubmit',
        'PreToolUse',
        'PostToolUse',
        'PostToolBatch',
        'PostToolUseFailure',
        'Stop',
        'SubagentStart',
        'SubagentStop',
      ),
    ],
    ['claude-2.1.358/hooks-block', same('PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SubagentStop')],
    ['claude-2.1.358/hooks-exit2', same('PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SubagentStop')],
    [
      'claude-2.1.100/hooks-block',
      same('SessionStart', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SubagentStop'),
    ],
    [
      'claude-2.1.358/stream-hook-events/stdout.jsonl',
      same('SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'),
    ],
    [
      'claude-2.1.358/stream-hook-events',
      same('SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'),
    ],
    ['claude-2.1.358/resume-fork', same('SessionStart', 'UserPromptSubmit', 'UserPromptSubmit', 'UserPromptSubmit')],
    ['codex-0.177.3/hooks-block', same('PreToolUse', 'PostToolUse', 'Stop', 'SubagentStop')],
    [
      'codex-0.177.3/hooks-json',
      [
        ...same('SessionStart', 'UserPromptSubmit'),
        'PostToolUse PreToolUse',
        ...same('PostToolUse'),
        'SessionStart SubagentStart',
      ],
    ],
    ['gemini-0.72.0/hooks-block', ['PreToolUse BeforeTool', 'PostToolUse AfterTool']],
    [
      'gemini-0.72.0/hooks-json',
      ['SessionStart SessionStart', 'UserPromptSubmit BeforeAgent', 'PostToolUse AfterTool'],
    ],
  ])('%s delivers each text once', async (path, expected) => expect(await spoken(path)).toEqual(expected));

  test('Copilot CLI records context, and a denial by the id of the call', async () => {
    const call = { toolCallId: 'd', toolName: 'bash', arguments: { command: DEV } };
    const analysis = await analyzeOne(
      copilot(STORY.slice(0, 1), [
        { type: 'assistant.message', data: {} },
        { type: 'tool.execution_start', data: call },
        { type: 'hook.end', data: { hookType: 'preToolUse', output: { d: 'next: npm test' } } },
        { type: 'tool.execution_complete', data: { ...call, success: false, error: { message: 'next: npm test' } } },
        { type: 'hook.end', data: { hookType: 'agentStop', output: { additionalContext: 'next: git push' } } },
      ]),
    );
    expect(brief(analysis)).toEqual([...FOLLOWED, 'PreToolUse | npm test | moot', 'Stop | git push | moot']);
    expect(analysis.lines[0].unsatisfiable.reason).toBe('rejected');
  });

  test("pi records an extension's text", async () => {
    expect(
      brief(await analyzeOne(pi([], [{ type: 'custom_message', customType: 'flow', content: 'next: npm test' }]))),
    ).toEqual(['flow | npm test | moot']);
  });
});

describe('recorded commands that print a line', () => {
  /** The recordings echo their line. With a program in place of `echo`, it is that program's. */
  const withProgram = (path) => {
    const name = readdirSync(fixture(`hosts/${path}`), { recursive: true }).find((file) => file.endsWith('.jsonl'));
    return readFileSync(fixture(`hosts/${path}/${name}`), 'utf8').replace(
      /echo (\\+)"next: echo (FROM_BG|C1)\1"/g,
      'reel dev',
    );
  };

  test.each([
    'claude-2.1.358/background',
    'codex-0.177.3/background',
    'codex-0.177.3/background-direct',
    'gemini-0.72.0/background',
  ])('in %s the line is delivered once, when the agent reads on', async (path) =>
    expect(brief(await analyzeOne(withProgram(path)))).toEqual(['reel dev | echo FROM_BG | moot']),
  );

  test('a Gemini CLI compaction neither repeats a line nor closes its window', async () => {
    expect(brief(await analyzeOne(withProgram('gemini-0.72.0/compact-auto')))).toEqual([
      'reel dev | echo C1 | followed',
    ]);
  });
});

describe('subagents have their own timeline', () => {
  const rows = session(STORY.map((call) => run(...call)));

  test('inline in Claude Code 1.0, where two may interleave', async () => {
    const other = session([run('make'), run('make')], { id: 'o' }).map((row) => ({ ...row, sessionId: 's1' }));
    const mixed = rows.flatMap((row, at) => [row, other[at]]).map((row) => ({ ...row, isSidechain: true }));
    expect((await analyzeOne(mixed, { window: 1 })).showings).toMatchObject([{ verdict: 'followed', agent: 's1-0' }]);
  });

  test('inside progress rows', async () => {
    const nested = rows.slice(0, 2).map((message) => ({
      type: 'progress',
      parentUuid: 'x',
      data: { type: 'agent_progress', agentId: 'a', message },
    }));
    expect((await analyzeOne([...nested, ...rows.slice(2)])).showings).toMatchObject([{ verdict: 'moot', agent: 'a' }]);
  });

  test('in Copilot CLI', async () =>
    expect(verdicts(await analyzeOne(copilot([[NEW, LINE, 'child'], STORY[1]])))).toEqual(['moot']));
});

test.each(
  Object.entries({
    ATIF: JSON.stringify(atif(STORY.map(atifStep))),
    'pi without isError': pi(STORY),
    'Copilot CLI without a trailer': jsonl(copilot(STORY)).replaceAll('<exited with exit code 0>', ''),
    'OpenCode without an exit code': JSON.stringify(opencode(...STORY.map((call) => [call]))).replaceAll(
      ',"exit":0',
      '',
    ),
    'Codex without an execution': codex(
      ...STORY.map(([cmd, output]) => [`text((await tools.exec_command({ cmd: "${cmd}" })).output)`, [output]]),
    ),
    "Gemini CLI's stream": STORY.flatMap(([command, output], tool_id) => [
      { type: 'tool_use', tool_id: `t${tool_id}`, tool_name: 'run_shell_command', parameters: { command } },
      { type: 'tool_result', tool_id: `t${tool_id}`, status: 'success', output: `${output}\nError: none` },
    ]),
    'Claude Code in the background': session([run(NEW, LINE), run(DEV, 'Command running in background with ID: b1')]),
  }),
)('whether the command succeeded is unknown in %s', async (_, content) =>
  expect((await analyzeOne(content)).showings).toMatchObject([{ verdict: 'followed', succeeded: null }]),
);

describe('an output that the host cut', () => {
  const saved = (preview) =>
    `<persisted-output>\nOutput too large (40KB). Full output saved to: /x/tool-results/b.txt\n\nPreview (first 2KB):\n${preview}\n</persisted-output>`;
  const whole = `1\nnext: ${DEV}`;
  const failedPi = pi([
    [NEW, '9\n\n[Showing lines 9-9 of 9. Full output: /tmp/pi-bash-1.log]\n\nCommand exited with code 1'],
  ]);

  test.each([
    ['Claude Code saved', session([run(NEW, saved('1\n...'), { fields: { toolUseResult: { stdout: whole } } })]), {}],
    [
      'Claude Code saved under a low limit',
      session([run(NEW, saved('1\nnext: reel d'))]),
      { 'tool-results/b.txt': whole },
    ],
    [
      'Claude Code shortened after a failure',
      session([fails(NEW, 1, '1\n... [9 characters truncated] ...\n2')]).map((row) => ({
        ...row,
        toolUseResult: whole,
      })),
      {},
    ],
    [
      'Codex shortened',
      codex([`text(await tools.exec_command({ cmd: "${NEW}" }))`, ['1…9 tokens truncated…'], [[NEW, whole]]]),
      {},
    ],
    [
      'Gemini CLI saved',
      JSON.stringify(geminiDocument([[NEW, '1']])).replace(
        'Command: ',
        'Output too large. Showing the ends. For full output see: /x/tool-outputs/b.txt\\nCommand: ',
      ),
      { 'tool-outputs/b.txt': whole },
    ],
    ['pi saved after a failure', failedPi, { 'pi-bash-1.log': whole }],
  ])('is counted as cut, and its line as undelivered, where %s it', async (_, content, beside) => {
    const cwd = folder({ 'a.jsonl': content, ...beside });
    expect(brief(await analyze(['a.jsonl'], { cwd }))).toEqual([`${NEW} | ${DEV} | undelivered`]);
    expect((await audit(['a.jsonl'], { cwd })).programs).toMatchObject([{ name: 'reel', cut: 1 }]);
  });
});

describe('copies', () => {
  const ZEROS = '00000000-0000-0000-0000-000000000000';

  test('calls whose long ids are all one constant are no copies', async () => {
    const thrice = (row) => Array(3).fill(row);
    const gemini = JSON.stringify(geminiDocument(thrice(STORY[0]))).replace(/"t\d"/g, `"${ZEROS}"`);
    const rollout = jsonl(codex(...thrice([{ name: 'shell', arguments: `{"command":"${NEW}"}` }, [LINE]])));
    expect((await analyzeOne(gemini)).showings).toHaveLength(3);
    expect((await analyzeOne(rollout.replace(/"c\d"/g, `"${ZEROS}"`))).showings).toHaveLength(3);
  });

  test("a copy of Codex's stream counts once, and a resumed one again", async () => {
    const stream = (text) => [
      { type: 'thread.started', thread_id: '019a7c2e-51d3-7b40-9f6e-3c8d2a1b4e75' },
      { type: 'item.completed', item: { id: 'item_0', type: 'agent_message', text } },
      {
        type: 'item.completed',
        item: { id: 'item_1', type: 'command_execution', command: NEW, aggregated_output: LINE },
      },
    ];
    const { showings } = await analyzeFiles({ 'a.jsonl': stream('a'), 'b.jsonl': stream('a'), 'c.jsonl': stream('c') });
    expect(showings.map(({ file }) => file)).toEqual(['a.jsonl', 'c.jsonl']);
  });
});
