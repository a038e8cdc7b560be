// Runs a real agent CLI in a test project: an empty environment, a temporary home, a dummy key and a scripted model.
// No model is named, so each CLI offers the tools of its default one.
import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { startModel } from './model.js';

const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
const CODEX = installed('@openai/codex/bin/codex.js');

function save(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Does what a user does under /hooks: approves each hook by the hash that Codex reports for it. */
async function trustHooks({ root }, env) {
  const server = spawn(process.execPath, [CODEX, 'app-server'], { cwd: root, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'nextline-tests', version: '0' } } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [root] } });
    } else if (id === 2) {
      for (const { key, currentHash } of result.data[0].hooks)
        appendFileSync(
          join(env.CODEX_HOME, 'config.toml'),
          `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
        );
      server.stdin.end();
    }
  }
}

/**
 * `logIn` gives a CLI what its user would have: a login, with telemetry and updates off. A trial gets nothing more, so that
 * the rest is its own launcher's doing. `launch` adds what stands in for a person at a session: trust and approvals.
 */
export const DRIVERS = {
  claude: {
    shell: (command) => ({ name: 'Bash', input: { command } }),
    delegate: (prompt) => [
      {
        name: 'Agent',
        input: { description: 'review', prompt, subagent_type: 'general-purpose', run_in_background: false },
      },
    ],
    report: (say) => ({ say }),
    isSubagent: (headers) => 'x-claude-code-agent-id' in headers,
    transcripts: '.claude/projects',
    launch(project, url, prompt) {
      const { program, env } = this.logIn(project, url);
      const permissions = ['--permission-mode', 'dontAsk', '--allowedTools', 'Bash,Read,Write,Edit,Agent'];
      return { command: [...program, '-p', prompt, ...permissions], env };
    },
    logIn: ({ env: { HOME } }, url) => ({
      program: [installed(`@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`)],
      env: {
        CLAUDE_CONFIG_DIR: join(HOME, '.claude'),
        CLAUDE_CODE_TMPDIR: HOME,
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        DISABLE_TELEMETRY: '1',
        DISABLE_ERROR_REPORTING: '1',
        DISABLE_AUTOUPDATER: '1',
      },
    }),
  },

  codex: {
    shell: (cmd, workdir) => ({ name: 'exec_command', input: { cmd, login: false, workdir } }),
    delegate: (message) => [
      { name: 'spawn_agent', namespace: 'collaboration', input: { task_name: 'review', message } },
      { name: 'wait_agent', namespace: 'collaboration', input: { timeout_ms: 60_000 } },
    ],
    report: (say) => ({ say }),
    isSubagent: (headers) => 'x-openai-subagent' in headers,
    transcripts: '.codex/sessions',
    async launch(project, url, prompt) {
      const { program, env } = this.logIn(project, url);
      appendFileSync(join(env.CODEX_HOME, 'config.toml'), `[projects."${project.root}"]\ntrust_level = "trusted"\n`);
      await trustHooks(project, { ...project.env, ...env });
      return { command: [...program, 'exec', '-s', 'workspace-write', prompt], env };
    },
    logIn(project, url) {
      const env = { CODEX_HOME: join(project.env.HOME, '.codex'), SCRIPTED_KEY: 'dummy' };
      const off = [
        'apps',
        'plugins',
        'remote_plugin',
        'daemon_auto_start',
        'daemon_updates',
        'api_key_model_discovery',
      ];
      const config = [
        'model_provider = "scripted"\ncheck_for_update_on_startup = false\nweb_search = "disabled"',
        `[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nenv_key = "SCRIPTED_KEY"\nwire_api = "responses"`,
        '[analytics]\nenabled = false\n[feedback]\nenabled = false\n[otel]\nexporter = "none"\nmetrics_exporter = "none"',
        `[features]\nmulti_agent_v2 = true\n${off.map((feature) => `${feature} = false`).join('\n')}`,
      ];
      save(join(env.CODEX_HOME, 'config.toml'), `${config.join('\n')}\n`);
      return { program: [process.execPath, CODEX], env };
    },
  },

  gemini: {
    shell: (command, dir_path) => ({ name: 'run_shell_command', input: { command, dir_path } }),
    delegate: (prompt) => [{ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
    report: (response) => ({ name: 'complete_task', input: { result: { response } } }),
    isSubagent: (_, body) => JSON.stringify(body.tools ?? []).includes('"name":"complete_task"'),
    transcripts: '.gemini/tmp',
    launch(project, url, prompt) {
      const { program, env } = this.logIn(project, url);
      const command = [...program, '-p', prompt, '--approval-mode', 'yolo'];
      return { command, env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: 'true' } };
    },
    logIn({ env: { HOME } }, url) {
      const settings = {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        tools: { useRipgrep: false },
        security: { auth: { selectedType: 'gemini-api-key' } },
      };
      save(join(HOME, '.gemini/settings.json'), JSON.stringify(settings));
      return {
        program: [process.execPath, installed('@google/gemini-cli/bundle/gemini.js')],
        env: {
          GEMINI_CLI_HOME: HOME,
          GEMINI_API_KEY: 'dummy',
          GOOGLE_GEMINI_BASE_URL: url,
          GEMINI_TELEMETRY_ENABLED: 'false',
        },
      };
    },
  },
};

/** Runs one session to its end, and gives what the model was sent. */
export async function runSession(host, project, scripts, prompt = 'Carry on with the work.') {
  const model = await startModel(scripts, DRIVERS[host].isSubagent);
  try {
    const { command, env } = await DRIVERS[host].launch(project, model.url, prompt);
    const options = {
      cwd: project.root,
      env: { ...project.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 120_000,
    };
    const child = spawn(command[0], command.slice(1), options);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const code = await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
    if (code !== 0) throw new Error(`${host} exited with ${code}:\n${output}`);
    return model.heard;
  } finally {
    model.close();
  }
}
