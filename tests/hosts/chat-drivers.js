// Runs the CLIs that nextline only reads: an empty environment, a temporary home, a dummy key and a scripted model.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startChatModel } from './chat-model.js';

const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
const PLATFORM = `${process.platform}-${process.arch}`;
const PROMPT = 'Carry on with the work.';

function save(file, settings) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(settings));
}

/** `launch` gives the command that also prints the run as JSON. `hooks` has commands, for a host that runs them. */
export const CHAT_DRIVERS = {
  copilot: {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    read: (path) => ({ name: 'view', input: { path } }),
    delegate: (prompt) => ({
      name: 'task',
      input: { name: 'review', description: 'Review', prompt, agent_type: 'general-purpose', mode: 'sync' },
    }),
    launch(home, url, hooks) {
      const run = (bash) => [{ type: 'command', bash }];
      const events = { preToolUse: run(hooks.guard), postToolUse: run(hooks.after), agentStop: run(hooks.stop) };
      save(join(home, '.copilot/hooks/reel.json'), { version: 1, hooks: events });
      return {
        command: [
          installed(`@github/copilot-${PLATFORM}/copilot`),
          '-p',
          PROMPT,
          '--allow-all-tools',
          '--output-format',
          'json',
        ],
        env: {
          COPILOT_PROVIDER_BASE_URL: url,
          COPILOT_PROVIDER_API_KEY: 'dummy',
          COPILOT_MODEL: 'scripted',
          COPILOT_OFFLINE: 'true',
          COPILOT_AUTO_UPDATE: 'false',
        },
      };
    },
  },

  opencode: {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    delegate: (prompt) => ({ name: 'task', input: { description: 'Review', prompt, subagent_type: 'general' } }),
    launch(_, baseURL) {
      const scripted = {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL, apiKey: 'dummy' },
        models: { scripted: {} },
      };
      const config = { provider: { scripted }, enabled_providers: ['scripted'], share: 'disabled', snapshot: false };
      const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
      return {
        command: [
          installed(`opencode-${PLATFORM}/bin/opencode`),
          'run',
          '--format',
          'json',
          '-m',
          'scripted/scripted',
          PROMPT,
        ],
        env: {
          OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
          OPENCODE_PURE: '1',
          // It would fetch its plugin package on the first start.
          npm_config_offline: 'true',
          ...Object.fromEntries(off.map((feature) => [`OPENCODE_DISABLE_${feature}`, '1'])),
        },
      };
    },
  },

  pi: {
    shell: (command) => ({ name: 'bash', input: { command } }),
    read: (path) => ({ name: 'read', input: { path } }),
    launch(home, baseUrl) {
      const scripted = { baseUrl, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'scripted' }] };
      save(join(home, '.pi/agent/models.json'), { providers: { scripted } });
      const cli = installed('@mariozechner/pi-coding-agent/dist/cli.js');
      return {
        command: [process.execPath, cli, '--mode', 'json', '--provider', 'scripted', '--model', 'scripted', PROMPT],
        env: {
          PI_OFFLINE: '1',
          PI_SKIP_VERSION_CHECK: '1',
          PI_TELEMETRY: '0',
          PI_CODING_AGENT_SESSION_DIR: join(home, 'pi-sessions'),
        },
      };
    },
  },

  qwen: {
    shell: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    delegate: (prompt) => ({
      name: 'agent',
      input: { description: 'Review', prompt, subagent_type: 'general-purpose', run_in_background: false },
    }),
    launch(home, url, hooks) {
      const run = (command) => [{ hooks: [{ type: 'command', command }] }];
      save(join(home, '.qwen/settings.json'), {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
        security: { auth: { selectedType: 'openai' } },
        hooks: { PreToolUse: run(hooks.guard), PostToolUse: run(hooks.after) },
      });
      const cli = installed('@qwen-code/qwen-code/cli-entry.js');
      return {
        command: [process.execPath, cli, '--approval-mode', 'yolo', '--output-format', 'stream-json', '-p', PROMPT],
        env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'dummy', OPENAI_MODEL: 'scripted' },
      };
    },
  },
};

/** Runs one session in `root`, and gives its stdout, its environment and the requests that the model got. */
export async function runChatSession(host, { root, home, hooks }, steps) {
  const model = await startChatModel(steps);
  try {
    const { command, env: own } = CHAT_DRIVERS[host].launch(home, model.url, hooks);
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, ...own };
    const options = { cwd: root, env, timeout: 150_000, maxBuffer: 64 << 20 };
    const running = promisify(execFile)(command[0], command.slice(1), options);
    running.child.stdin.end();
    return { stdout: (await running).stdout, env, requests: model.requests };
  } finally {
    model.close();
  }
}
