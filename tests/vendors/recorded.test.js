import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../analyzer/analyze.ts';
import { audit } from '../../analyzer/audit/audit.ts';
import { eventsAt } from '../support/events.js';
import { analyzeOne, brief, fixture, folder } from '../support/files.js';
import { atif, atifStep, STORY } from '../support/formats.js';
import { RECORDED, repliesPaidFor } from '../support/recorded.js';
import { run, session } from '../support/session.js';
import { database } from '../support/sqlite.js';

/** A copy of a recording, with OpenCode's dump made a database again. */
function recording(host) {
  const root = folder();
  cpSync(fixture(`recorded/${host}`), root, { recursive: true });
  if (!host.startsWith('opencode')) return root;
  const data = join(root, 'home/.local/share/opencode');
  mkdirSync(data, { recursive: true });
  writeFileSync(join(data, 'opencode.db'), database(readFileSync(join(root, 'opencode.sql'), 'utf8')));
  return root;
}

async function eventsIn(path, type) {
  const events = [];
  const names = readdirSync(path, { recursive: true }).filter((name) => /\.(?:jsonl|db)$/.test(name));
  for (const name of names.sort()) events.push(...(await eventsAt(join(path, name), [type])));
  return events;
}

describe.each(Object.entries(RECORDED))('the recording of %s', (host, { format, history, stream, replies }) => {
  const cwd = recording(host);

  test.each([false, true])('gives its lines and tokens (plain: %s)', async (plain) => {
    const analysis = await analyze(['home'], { cwd, plain });
    expect([Object.keys(analysis.formats), brief(analysis)]).toEqual([[format], history]);
    expect([analysis.problems, analysis.skipped]).toEqual([[], []]);
    expect(repliesPaidFor(analysis)).toEqual([replies, replies]);
    expect(analysis.showings[0]).toMatchObject({ text: './reel dev', succeeded: false });
  });

  test('gives lines from what the host printed, each at a row that holds it', async () => {
    const analysis = await analyze(['stdout.jsonl'], { cwd });
    expect([brief(analysis), analysis.problems]).toEqual([stream, []]);
    const rows = readFileSync(join(cwd, 'stdout.jsonl'), 'utf8').split('\n');
    for (const { row, text } of analysis.showings) expect(rows[row - 1]).toContain(`next: ${text}`);
  });

  test('counts once where both are read', async () => {
    expect(brief(await analyze(['.'], { cwd })).sort()).toEqual([...history].sort());
    const [alone, both] = await Promise.all([['home'], ['.']].map((paths) => audit(paths, { cwd })));
    const figures = ({ programs }) => programs.map(({ name, calls, failed, cut }) => ({ name, calls, failed, cut }));
    expect(figures(both)).toEqual(figures(alone));
  });

  test('tells the one output that was cut, and the one exit code that was not 0', async () => {
    const results = await eventsIn(join(cwd, 'home'), 'result');
    expect(results.filter(({ cut }) => cut)).toMatchObject([{ sideFile: expect.stringContaining('/home/dev/') }]);
    expect(results.filter(({ status }) => status === 'failed')).toMatchObject([{ exit: 3 }]);
  });
});

describe('tokens', () => {
  const spent = async (path) => {
    const { sessions } = await analyze([fixture(`hosts/${path}`)]);
    return sessions.map(({ tokens }) => tokens);
  };
  const rowsOf = (path, name) => {
    const file = readdirSync(fixture(`hosts/${path}`), { recursive: true }).find((each) => name.test(each));
    return readFileSync(fixture(`hosts/${path}/${file}`), 'utf8')
      .trim()
      .split('\n')
      .map(JSON.parse);
  };

  test("Claude Code's session file adds up to the total that its stream reports", async () => {
    const path = 'claude-2.1.358/stream-hook-events';
    const [used] = Object.values(rowsOf(path, /stdout/).at(-1).modelUsage);
    const input = used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens;
    const total = { input, output: used.outputTokens };
    expect(await spent(path)).toEqual([total, total]);
  });

  test('a reply of Claude Code that takes several rows counts once', async () => {
    const rows = session([{ calls: STORY.flatMap((call) => run(...call).calls) }]);
    for (const [at, { message }] of rows.slice(0, 2).entries())
      message.usage = { input_tokens: 5, cache_read_input_tokens: 90, output_tokens: 4 + at };
    expect((await analyzeOne(rows)).sessions[0].tokens).toEqual({ input: 95, output: 5 });
  });

  test("Codex's replies add up to its own running total", async () => {
    const path = 'codex-0.177.3/hooks-block';
    const counts = rowsOf(path, /40b6/).filter(({ payload }) => payload.type === 'token_count');
    const { input_tokens: input, output_tokens: output } = counts.at(-1).payload.info.total_token_usage;
    expect((await spent(path))[0]).toEqual({ input, output });
  });

  test('a message that Gemini CLI writes three times counts once', async () => {
    const path = 'gemini-0.72.0/hooks-json';
    const written = rowsOf(path, /jsonl$/).filter(({ tokens }) => tokens);
    const replies = [...new Map(written.map(({ id, tokens }) => [id, tokens])).values()];
    expect(replies.length).toBeLessThan(written.length);
    const sum = (kind) => replies.reduce((total, tokens) => total + tokens[kind], 0);
    expect(await spent(path)).toEqual([{ input: sum('input'), output: sum('output') + sum('thoughts') }]);
  });

  test('the steps of a trajectory add up, and a format without a count has none', async () => {
    const metrics = { prompt_tokens: 50, cached_tokens: 20, completion_tokens: 3 };
    const tokensOf = async (document) => (await analyzeOne(JSON.stringify(document))).sessions[0].tokens;
    expect(await tokensOf(atif(STORY.map((call) => ({ ...atifStep(call), metrics }))))).toEqual({
      input: 100,
      output: 6,
    });
    expect(await tokensOf(atif(STORY.map(atifStep)))).toBeFalsy();
  });
});

describe('runs of hooks', () => {
  const runsIn = async (path) => {
    const runs = await eventsIn(fixture(path), 'hook-run');
    const brief = ({ event, outcome, characters, delivered }) =>
      `${event} ${outcome} ${characters === 0 ? 'silent' : delivered > 0 ? 'heard' : 'dropped'}`;
    return [...new Set(runs.map(brief))].sort();
  };

  const heard = (outcome, ...events) => events.map((event) => `${event} ${outcome} heard`);

  test.each([
    ['hosts/claude-2.1.358/hooks-plain', heard('ok', 'SessionStart', 'UserPromptSubmit')],
    ['hosts/claude-2.1.100/hooks-plain', heard('ok', 'SessionStart', 'UserPromptSubmit')],
    [
      'hosts/claude-2.1.358/hooks-block',
      [
        ...heard('denied', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop', 'SubagentStop'),
        'SessionStart error silent',
        'SubagentStart error silent',
      ],
    ],
    ['hosts/codex-0.177.3/hooks-block', heard('denied', 'PreToolUse', 'PostToolUse', 'Stop', 'SubagentStop')],
    ['hosts/gemini-0.72.0/hooks-block', heard('denied', 'PreToolUse', 'PostToolUse')],
    [
      'recorded/copilot/home',
      [...heard('denied', 'PreToolUse', 'Stop'), 'PostToolUse ok heard', 'Stop denied dropped'],
    ],
    ['recorded/qwen/home', ['PreToolUse denied heard', 'PostToolUse ok heard']],
  ])('those of %s that spoke or failed', async (path, expected) =>
    expect((await runsIn(path)).filter((each) => !each.endsWith('ok silent'))).toEqual(expected.sort()),
  );

  test("each of Copilot CLI's calls has one run before it, also where the hook said nothing", async () => {
    const [calls, runs] = await Promise.all(
      ['call', 'hook-run'].map((type) => eventsIn(fixture('recorded/copilot/home'), type)),
    );
    expect(runs.filter(({ event }) => event === 'PreToolUse')).toHaveLength(calls.length);
  });

  test("the reason of Copilot CLI's Stop hook is not taken for a person's prompt", async () => {
    const prompts = await eventsIn(fixture('recorded/copilot/home'), 'prompt');
    expect(prompts.map(({ text }) => text)).toEqual(['Carry on with the work.', 'Review it.']);
  });
});
