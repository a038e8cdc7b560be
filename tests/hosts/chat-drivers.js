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
/** pi 1 needs Node 22.19 or later. */
const NEWER_NODE = process.env.NEXTLINE_NEWER_NODE || process.execPath;
const PI_GUARD = `export default (pi) => pi.on('tool_call', ({ input }) =>
  input.command?.endsWith('wipe') ? { block: true, reason: 'next: ./reel pack' } : undefined);`;

function save(file, settings) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(settings));
}

function launchOpenCode(start, baseURL) {
  const scripted = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL, apiKey: 'dummy' },
    models: { scripted: {} },
  };
  const config = { provider: { scripted }, enabled_providers: ['scripted'], share: 'disabled', snapshot: false };
  const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
  return {
    command: [...start, '--format', 'json', '-m', 'scripted/scripted', PROMPT],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      OPENCODE_PURE: '1',
      // It would fetch its plugin package on the first start.
      npm_config_offline: 'true',
      ...Object.fromEntries(off.map((feature) => [`OPENCODE_DISABLE_${feature}`, '1'])),
    },
  };
}

function launchPi(start, home, baseUrl) {
  const scripted = { baseUrl, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'scripted' }] };
  save(join(home, '.pi/agent/models.json'), { providers: { scripted } });
  return {
    command: [...start, '--mode', 'json', '--provider', 'scripted', '--model', 'scripted', PROMPT],
    env: {
      PI_OFFLINE: '1',
      PI_SKIP_VERSION_CHECK: '1',
      PI_TELEMETRY: '0',
      PI_CODING_AGENT_SESSION_DIR: join(home, 'pi-sessions'),
    },
  };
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
    launch: (_, url) => launchOpenCode([installed(`opencode-${PLATFORM}/bin/opencode`), 'run'], url),
  },

  'opencode-2': {
    shell: (command) => ({ name: 'shell', input: { command } }),
    read: (path) => ({ name: 'read', input: { path } }),
    delegate: (prompt) => ({ name: 'subagent', input: { description: 'Review', prompt, agent: 'general' } }),
    launch: (_, url) =>
      launchOpenCode([installed(`@opencode/cli-${PLATFORM}/bin/opencode`), 'run', '--standalone'], url),
  },

  pi: {
    shell: (command) => ({ name: 'bash', input: { command } }),
    read: (path) => ({ name: 'read', input: { path } }),
    launch: (home, url) =>
      launchPi([process.execPath, installed('@mariozechner/pi-coding-agent/dist/cli.js')], home, url),
  },

  'pi-1': {
    // One command runs from a script, and the others directly.
    shell: (command) =>
      command.endsWith('dev')
        ? { name: 'codemode', input: { code: `text(await tools.bash(${JSON.stringify({ command })}))` } }
        : { name: 'bash', input: { command } },
    read: (path) => ({ name: 'read', input: { path } }),
    launch(home, url) {
      const guard = join(home, 'guard.js');
      writeFileSync(guard, PI_GUARD);
      const cli = installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js');
      return launchPi([NEWER_NODE, cli, '--extension', guard, '--tools', '+codemode'], home, url);
    },
  },

  droid: {
    shell: (command) => ({
      name: 'Execute',
      input: { command, summary: 'Run it', riskLevel: 'low', riskLevelReason: 'It only prints.' },
    }),
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    launch(home, baseUrl, hooks) {
      const run = (command) => [{ matcher: 'Execute', hooks: [{ type: 'command', command }] }];
      const provider = 'generic-chat-completion-api';
      save(join(home, '.factory/settings.json'), {
        cloudSessionSync: false,
        customModels: [{ model: 'scripted', displayName: 'scripted', baseUrl, apiKey: 'dummy', provider }],
        hooks: { PreToolUse: run(hooks.guard), PostToolUse: run(hooks.after) },
      });
      const cli = installed(`@factory/cli-${PLATFORM}/bin/droid`);
      return {
        command: [cli, 'exec', '--auto', 'high', '-o', 'stream-json', '-m', 'custom:scripted-0', PROMPT],
        // The scripted model answers for Factory's own server too, with 404.
        env: { FACTORY_API_KEY: 'dummy', FACTORY_API_BASE_URL: baseUrl, FACTORY_DROID_AUTO_UPDATE_ENABLED: 'false' },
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
