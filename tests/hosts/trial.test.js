// Each built-in launcher, through its real CLI against a scripted model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse, stringify as toml } from 'smol-toml';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { shellWord } from '../../lib/shell/quote.ts';
import { LAUNCHERS } from '../../vendors/registry.ts';
import { BIN, REPOSITORY, removeProjects } from '../hooks/project.js';
import { Grinder, scores } from '../trials/grinder.js';
import { CHAT_DRIVERS } from './chat-drivers.js';
import { DRIVERS } from './drivers.js';
import { startModel } from './model.js';

afterAll(removeProjects);

const FLOW = {
  stages: [
    { name: 'draft', done: { exists: 'draft.txt' }, next: 'nextline run draft' },
    { name: 'final', done: { exists: 'final.txt' }, next: 'nextline run ship' },
  ],
  verbs: { draft: { run: 'touch draft.txt' }, ship: { run: 'touch final.txt' } },
};
const TASK = { name: 'ship', prompt: '--help me to ship "it".', check: 'test -f final.txt' };
const ONE_RUN = { plain: {}, other: { setup: 'false' } };
const MODELS = {
  claude: ['claude-sonnet-4-5', 'claude-haiku-4-5'],
  codex: ['gpt-5.5', 'scripted-other'],
  gemini: ['gemini-2.5-pro', 'gemini-2.5-flash-lite'],
};

const INSTRUCTION = 'Always answer in verse.';
const SESSION = '0199aaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee';

function addTo(project, file, settings) {
  const before = existsSync(project.path(file)) ? JSON.parse(project.read(file)) : {};
  project.write({ [file]: JSON.stringify({ ...before, ...settings }) });
}

/** Each gives the person and the project a server, and moves the login into the settings where a host can keep it there. */
const SET_UPS = {
  claude(project, server, command) {
    delete project.env.ANTHROPIC_API_KEY;
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command }] }] };
    addTo(project, '../home/.claude/settings.json', { hooks, env: { KEY: 'dummy' }, apiKeyHelper: 'echo $KEY' });
    addTo(project, '../home/.claude/.claude.json', { mcpServers: { own: server('own-server') } });
    addTo(project, '.mcp.json', { mcpServers: { shared: server('project-server') } });
    project.write({ '../home/.claude/CLAUDE.md': INSTRUCTION });
  },
  codex(project, server) {
    const own = parse(project.read('../home/.codex/config.toml'));
    const { env_key, ...provider } = own.model_providers.scripted;
    delete project.env[env_key];
    const model_providers = { scripted: { ...provider, experimental_bearer_token: 'dummy' } };
    const more = { model_providers, developer_instructions: INSTRUCTION, mcp_servers: { own: server('own-server') } };
    project.write({
      '../home/.codex/config.toml': toml({ ...own, ...more }),
      '.codex/config.toml': toml({ mcp_servers: { shared: server('project-server') } }),
    });
  },
  gemini(project, server) {
    addTo(project, '../home/.gemini/settings.json', { mcpServers: { own: server('own-server') } });
    addTo(project, '.gemini/settings.json', { mcpServers: { shared: server('project-server') } });
  },
};

async function run(project, ...flags) {
  const child = spawn(process.execPath, [BIN, ...project.args(...flags)], { cwd: project.root, env: project.env });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { status, stderr, result: JSON.parse(stdout) };
}

async function refusingService() {
  const error = { type: 'authentication_error', code: 401, message: 'This key is not valid' };
  const server = createServer((_, response) =>
    response.writeHead(401, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error })),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test.each(Object.keys(CHAT_DRIVERS))(
  'a refused login loses a run of the real %s, whatever its exit code',
  async (host) => {
    const project = new Grinder();
    const hooks = { guard: 'true', after: 'true', stop: 'true' };
    const { command, env } = CHAT_DRIVERS[host].launch(project.env.HOME, await refusingService(), hooks);
    Object.assign(project.env, env);
    project.configure({
      agent: { run: `${command.map(shellWord).join(' ')} || true` },
      runs: 1,
      variants: ONE_RUN,
      timeout: '2m',
    });
    const { result } = await run(project);
    expect([result.runs, result.lost[0].reason]).toEqual([[], expect.stringMatching(/broke down: .*(?:key|401)/is)]);
  },
);

describe.each(Object.keys(LAUNCHERS))('a trial with the real %s', (host) => {
  const { shell, delegate, report, isSubagent } = DRIVERS[host];
  const [model, otherModel] = MODELS[host];
  const { allowExample } = LAUNCHERS[host];

  /** The user has a login in the project's temporary home. All else that starts the agent is the trial's own doing. */
  async function setUp(url, trial) {
    const project = new Grinder().install();
    const variants = { plain: {}, other: { model: otherModel } };
    const whole = { agent: host, model, runs: 1, timeout: '2m', tasks: [TASK], variants, ...trial };
    project.write({ 'nextline.yaml': stringify({ ...FLOW, trial: whole }) });
    expect(project.cli(['init', '--host', host]).status).toBe(0);
    project.commit();
    const { program, env } = DRIVERS[host].logIn(project, url);
    project.program(host, `exec '${program.join("' '")}' "$@"`);
    Object.assign(project.env, env);
    return project;
  }

  async function scripted(scripts) {
    const server = await startModel(scripts, isSubagent);
    onTestFinished(server.close);
    return server;
  }

  const stored = (project, label) => readFileSync(join(project.out, label, 'transcript.jsonl'), 'utf8');

  test("the project's hooks speak in the copy, each variant has its model, and the run is measured", async () => {
    const [draft, ship, done] = [shell('nextline run draft'), shell('nextline run ship'), { say: 'Done.' }];
    const { url, heard } = await scripted({ main: [draft, done, draft, ship, done] });
    const project = await setUp(url, { allow: allowExample });
    const settings = () => {
      const files = ['.codex/config.toml', '.gemini/trustedFolders.json', '.claude/settings.json'];
      return files
        .map((file) => join(project.env.HOME, file))
        .map((file) => existsSync(file) && readFileSync(file, 'utf8'));
    };
    const before = settings();

    const { status, stderr, result } = await run(project);
    expect(status, stderr).toBe(0);
    expect(heard.main[0]).toContain(TASK.prompt);
    expect(heard.main[0]).toContain('next: nextline run draft');
    expect(scores(result)).toEqual(['plain 0/1', 'other 1/1']);
    expect(result.runs).toMatchObject([
      { showings: 2, calls: 1, declined: 0, tokens: { input: 200, output: 20 } },
      { compliance: { followed: 2, of: 2 }, calls: 2, tokens: { input: 300, output: 30 } },
    ]);
    const { showings } = project.json('analyze', join(project.out, 'other'));
    expect(showings.map(({ channel }) => channel)).toEqual(['hook', 'verb']);
    expect(stored(project, 'other/ship-1')).toContain(otherModel);
    expect(stored(project, 'plain/ship-1')).not.toContain(otherModel);
    expect(project.git('status', '--short')).toBe('');
    expect(settings()).toEqual(before);
    expect(project.leftovers().filter((name) => name.startsWith('nextline'))).toEqual([]);
  });

  test.runIf(host === 'claude')(
    "the film example's trial allows the edits and the verbs that its task needs",
    async () => {
      const file_path = 'films/demo/page.html';
      const edit = { file_path, old_string: '"#6d597a">nextline', new_string: '"#264653">Go on' };
      const steps = [
        { name: 'Read', input: { file_path } },
        { name: 'Edit', input: edit },
        shell('nextline run dev demo'),
        shell('nextline run ship demo'),
        { say: 'Done.' },
      ];
      const { url } = await scripted({ main: [...steps, ...steps] });
      const project = await setUp(url, {});
      project.git('rm', '-rq', '.claude');
      cpSync(join(REPOSITORY, 'examples/film'), project.root, { recursive: true });
      const { result } = await run(project, '--runs', '1');
      expect(scores(result)).toEqual(['stateless 1/1', 'flow 1/1']);
      expect(result.runs.map(({ declined }) => declined)).toEqual([0, 0]);
    },
  );

  test('with nothing allowed, the agent cannot change its copy', async () => {
    const steps = [shell('touch final.txt'), { say: 'Done.' }];
    const { url } = await scripted({ main: [...steps, ...steps] });
    const { stderr, result } = await run(await setUp(url, {}));
    expect(stderr).toContain('trial.allow names nothing');
    expect(scores(result)).toEqual(['plain 0/1', 'other 0/1']);
  });

  test("a subagent's tokens count, and the key that the agent prints is not stored", async () => {
    const { url, heard } = await scripted({
      main: [shell('nextline run key'), ...delegate('Look around.')],
      subagent: [report('Nothing there.')],
    });
    const allow = { claude: ['Agent'], codex: [], gemini: ['invoke_agent'] }[host].concat(allowExample);
    const project = await setUp(url, {
      allow,
      args: host === 'codex' ? ['--enable', 'multi_agent_v2'] : [],
      variants: ONE_RUN,
    });
    const key = 'a-dummy-of-no-known-shape';
    const variable = Object.keys(project.env).find((name) => project.env[name] === 'dummy');
    project.env[variable] = key;
    const config = project.read('nextline.yaml').replace('verbs:\n', `verbs:\n  key: { run: echo ${key} }\n`);
    const { result } = await run(project.write({ 'nextline.yaml': config }));

    expect(heard.main[1]).toContain(key);
    expect(heard.subagent).toHaveLength(1);
    expect(result.runs[0].tokens.input).toBe(100 * (heard.main.length + 1));
    const files = readdirSync(project.out, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
    expect(files.filter((file) => file.includes('subagents/'))).toHaveLength(1);
    expect(files.filter((file) => readFileSync(join(project.out, file), 'utf8').includes(key))).toEqual([]);
  });

  test.each([false, true])(
    "with personal: %s, the person's own set-up takes part or not, and the project's always does",
    async (personal) => {
      const { url, heard } = await scripted({});
      const project = await setUp(url, { personal, variants: ONE_RUN });
      const marks = (name) => join(project.env.LOG, name);
      SET_UPS[host](project, (name) => ({ command: 'touch', args: [marks(name)] }), `touch '${marks('own-hook')}'`);
      const { stderr, result } = await run(project);
      expect(scores(result), stderr).toEqual(['plain 0/1', 'other 0/0']);
      expect(stderr).toMatch(personal ? /Your own .* take part \(/ : /Your own .* stay out/);
      const own = { claude: ['own-hook', 'own-server'], codex: ['own-server'], gemini: ['own-server'] }[host];
      expect(readdirSync(project.env.LOG).sort()).toEqual([...(personal ? own : []), 'project-server']);
      if (host !== 'gemini') expect(heard.whole[0].includes(INSTRUCTION)).toBe(personal);
    },
  );

  test.runIf(host === 'claude')("the project's rules allow, and the person's only forbid", async () => {
    const { url } = await scripted({ main: ['final', 'forbidden', 'own'].map((name) => shell(`touch ${name}.txt`)) });
    const tasks = [{ ...TASK, check: 'ls *.txt' }];
    const project = await setUp(url, { tasks, variants: ONE_RUN });
    addTo(project, '.claude/settings.json', { permissions: { allow: ['Bash(touch f*)'] } });
    addTo(project, '../home/.claude/settings.json', {
      permissions: { allow: ['Bash(touch own*)'], deny: ['Bash(touch forb*)'] },
    });
    expect((await run(project)).result.runs).toMatchObject([{ check: { output: 'final.txt' }, declined: 2 }]);
  });

  test.runIf(host === 'claude')('the calls for a compaction count among the tokens', async () => {
    const { url, heard } = await scripted({});
    const project = await setUp(url, {
      variants: ONE_RUN,
      args: ['--resume', SESSION],
      tasks: [{ ...TASK, prompt: '/compact', setup: `claude -p Hello. --session-id ${SESSION}` }],
    });
    const { result } = await run(project);
    expect(stored(project, 'plain/ship-1')).toContain('compact_boundary');
    expect(result.runs[0].tokens.input).toBe(100 * heard.main.length);
  });

  test.runIf(host === 'codex')('no reviewer is asked, whatever the settings say', async () => {
    const project = await setUp((await scripted({})).url, { variants: ONE_RUN });
    await run(
      project.write({ '.codex/config.toml': 'approval_policy = "on-request"\napprovals_reviewer = "auto_review"\n' }),
    );
    expect(stored(project, 'plain/ship-1')).toContain('"approval_policy":"never"');
    expect(stored(project, 'plain/ship-1')).not.toContain('"approvals_reviewer":"auto_review"');
  });

  test('a run whose service goes away is lost, also when it had begun and the time runs out', async () => {
    const { url, heard, close } = await scripted({ main: [shell('nextline run draft'), { outage: true }] });
    const running = run(await setUp(url, { allow: allowExample, timeout: '30s', variants: ONE_RUN }));
    // Codex gives up on errors, and waits for ever only for a connection.
    if (host === 'codex') await vi.waitUntil(() => heard.main.length > 0, { timeout: 30_000 }).then(close);
    const { result } = await running;
    expect([heard.main.length, result.runs]).toEqual([1, []]);
    expect(result.lost[0].reason).toMatch(/waited for its service: \S/);
  });

  test('a login that the service refuses loses the runs, and fails no task', async () => {
    const project = await setUp(await refusingService(), { allow: allowExample, timeout: '30s' });
    const { status, result } = await run(project, '--jobs', '2');
    expect(status).toBe(2);
    expect(scores(result)).toEqual(['plain 0/0', 'other 0/0']);
    expect(result.lost.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringMatching(/key|401/i)));
    expect(project.stored()).toEqual([]);
  });
});
