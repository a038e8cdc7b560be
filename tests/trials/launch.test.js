// How the built-in agents are started. tests/hosts/trial.test.js shows what the real ones make of it.
import { parse } from 'smol-toml';
import { afterAll, expect, test } from 'vitest';
import { LAUNCHERS } from '../../vendors/registry.ts';
import { removeProjects } from '../hooks/project.js';
import { folder } from '../support/files.js';
import { Grinder } from './grinder.js';

afterAll(removeProjects);

function start(agent, { project = {}, home = {}, ...more }) {
  const root = folder(project);
  const launch = { folder: root, top: root, aside: '/aside', home: folder(home), env: {}, allow: [], personal: false };
  const { args, env, files = {} } = LAUNCHERS[agent].start({ ...launch, ...more });
  return { command: args.join(' '), env, file: Object.values(files)[0] };
}

test("Claude Code gets the project's rules, and of the person's settings only the login and what forbids", () => {
  const own = {
    apiKeyHelper: 'vault key',
    model: 'opus',
    hooks: {},
    permissions: { allow: ['Bash'], deny: ['Read(~/.ssh)'] },
  };
  const { command, file, env } = start('claude', {
    allow: ['Edit'],
    project: { '.claude/settings.json': '{"model":"haiku","permissions":{"allow":["Bash(./mill *)"]}}' },
    home: { '.claude/settings.json': JSON.stringify({ ...own, env: { ANTHROPIC_AUTH_TOKEN: 'mine' } }) },
  });
  expect(command).toMatch(/--setting-sources project .*--strict-mcp-config .*--allowedTools Edit Bash\(\.\/mill \*\)$/);
  expect(JSON.parse(file)).toEqual({ apiKeyHelper: 'vault key', permissions: { deny: ['Read(~/.ssh)'], ask: [] } });
  expect(env).toEqual({ ANTHROPIC_AUTH_TOKEN: 'mine' });
});

test("Codex keeps the person's provider, whose secrets stay off the command line", () => {
  const config = `model_provider = "own"\nnotify = ["say"]\n[model_providers.own]\nbase_url = "http://localhost"
experimental_bearer_token = "first-secret"\nhttp_headers = { X-Key = "second-secret" }`;
  const { command, env } = start('codex', { home: { '.codex/config.toml': config } });
  expect(command).toMatch(/--ignore-user-config.*http:\/\/localhost.*approval_policy="never"/);
  expect(command).not.toMatch(/secret|notify/);
  expect(Object.values(env)).toEqual(['first-secret', 'second-secret']);
});

test("Gemini CLI trusts the copy, and its policy holds `allow`, the person's denials, and no leave for a server", () => {
  const rules = ['allow', 'deny'].map(
    (decision) => `[[rule]]\ntoolName = "web_fetch"\ndecision = "${decision}"\npriority = 1`,
  );
  const { command, file, env } = start('gemini', {
    allow: ['run_shell_command(nextline)'],
    project: { '.gemini/settings.json': '// ours\n{"mcpServers":{"shop":{},"off":{}},"mcp":{"excluded":["off"]}}' },
    home: { '.gemini/policies/own.toml': rules.join('\n') },
  });
  expect(env).toEqual({ GEMINI_CLI_TRUST_WORKSPACE: 'true' });
  expect(command).toMatch(/--policy=\/aside\/policy.toml --extensions=none --allowed-mcp-server-names=shop$/);
  expect(parse(file).rule).toMatchObject([
    { toolName: 'run_shell_command', commandPrefix: 'nextline', decision: 'allow' },
    { mcpName: 'shop', decision: 'deny' },
    { toolName: 'web_fetch', decision: 'deny' },
  ]);
});

test.each(Object.keys(LAUNCHERS))('with personal, %s gets no switch that keeps the person out', (agent) => {
  expect(start(agent, { personal: true }).command).not.toMatch(/--setting-sources|--ignore-user-config|--extensions/);
});

test("a run's tokens are the host's own total, which holds a compaction's", () => {
  const reply = { id: 'm', content: [{ type: 'text', text: 'Done.' }], usage: { input_tokens: 100, output_tokens: 1 } };
  const rows = [
    { type: 'assistant', parentUuid: null, uuid: 'u', sessionId: 's', message: reply },
    { type: 'cost-state', sessionId: 's', modelUsage: { m: { inputTokens: 300, outputTokens: 2 } } },
  ];
  const project = new Grinder({ runs: 1, agent: { run: 'cat rows' } });
  const { result } = project.write({ rows: rows.map((row) => JSON.stringify(row)).join('\n') }).run();
  expect(result.runs[0].tokens).toEqual({ input: 300, output: 2 });
});
